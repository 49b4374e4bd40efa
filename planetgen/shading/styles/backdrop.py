"""A drawn night sky, fixed to the picture."""

from ..nodes.functions import emission, floor, jitter, maximum, mix, ray_is, sqrt, vector, vector_value
from ..nodes.graph import only_node
from ..nodes.sockets import Float, Shader, Vector
from ..settings_group import Planet
from .paint import shown
from .palette import in_palette

GRID_SIZE, GRID_ORIGIN = "grid_size", "grid_origin"
"""Driven nodes: the picture's size in units of the grid, and where in it the grid starts."""
TOON_GRID = 130
"""Units along the shorter side of a toon picture. Pixel art's unit is its pixel."""

_SPACE = (0.045, 0.04, 0.12)
_CELL = 13


def _place() -> Vector:
    size, origin = vector_value(GRID_SIZE), vector_value(GRID_ORIGIN)
    return Vector(only_node("ShaderNodeTexCoord").outputs["Window"]) * size - origin


def _nearest_star(place: Vector) -> tuple[Float, Float, Float, Vector]:
    """How far across and up it is from its cell's star, and that star's rank from 0 to 1 and colour."""
    cell = floor(place / _CELL)
    dice = jitter(cell) + 0.5
    star = cell * _CELL + floor(dice * (_CELL - 6)) + 3.5
    across, up, _ = abs(place - star).xyz
    rank, warmth, _ = (jitter(cell + 0.5) + 0.5).xyz
    return across, up, rank, mix((0.72, 0.9, 1), (1, 0.9, 0.68), warmth > 0.6)


def toon_backdrop() -> Shader:
    across, up, rank, tint = _nearest_star(_place())
    is_dot = across**2 + up**2 < (rank - 0.45) * 0.4
    is_sparkle = (sqrt(across) + sqrt(up) < (rank - 0.4) * 3) * (rank > 0.88)
    color = mix(mix(vector(*_SPACE) * 1.5, tint, is_dot * rank**3), tint, is_sparkle)
    return shown(color * ray_is("Camera"))


def pixel_backdrop(planet: Planet) -> Shader:
    across, up, rank, tint = _nearest_star(floor(_place()) + 0.5)
    arms = maximum(floor((rank - 0.85) * 17), 0)
    is_star = (across * up < 0.5) * (across + up < arms + 0.5) * (rank > 0.4)
    star = mix((0.28, 0.3, 0.47), tint, (rank > 0.75) / (1 + (across + up) ** 2))
    return emission(in_palette(planet, mix(_SPACE, star, is_star)) * ray_is("Camera"))
