"""The ground before erosion: thick crust floats high, and plate borders raise and sink it."""

from dataclasses import dataclass, field

import numpy as np

from ..arrays import Floats, Ints, bell, dot, norm, normalised, random_stream, smoothstep
from ..imported.sketch import Sketch
from ..noise.fractal import noise_faces
from ..noise.octaves import Spectrum
from ..settings.sections.plates import Plates
from ..sphere.cube import FRONT, area_quantile, area_share
from ..sphere.field import face_directions, node_directions, rescaled, softened
from ..steps import Steps, remembered
from .borders import BorderRelief, terranes
from .plates import Tectonics, spread_points

BROAD_CELLS = 128
_PLATE_REACH = 0.42
_BASINS_WITHOUT_SEA = 0.3
_DRY_BASIN_DEPTH = 0.22  # of an ocean's: no water weighs the floor down, and sediment fills it
_SHELF_M = 190
_RIDGE_CREST_M, _OLD_FLOOR_M = -2400, -5250


@dataclass(frozen=True, eq=False)
class Crust:
    """(6, n + 1, n + 1) arrays."""

    height_m: Floats
    """On the climate's nodes."""
    detailed_m: Floats
    """The same heights on the erosion's nodes."""
    ranges_m: Floats
    """The part of `detailed_m` that is mountains, young and old."""
    unrest: Floats
    """On the climate's nodes: about 1 along rifts, ridges and volcanic arcs, and 0 on quiet crust."""
    bumpiness: float = 1
    """How much erosion must roughen it first. A height map has hills of its own."""
    plates: Ints = field(default_factory=lambda: np.zeros((6, 2, 2), np.uint8), kw_only=True)
    """The plate of each node. A crust that no plates made is all one."""


class _Turned:
    """The domain of a crust that has been turned about the X axis."""

    cells = 16

    def __init__(self, degrees: float) -> None:
        cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        self._matrix = np.array([[1, 0, 0], [0, cosine, sine], [0, -sine, cosine]], np.float32)

    def __call__(self, cells: int, /) -> Floats:
        return self.of(node_directions(cells))

    def of(self, directions: Floats) -> Floats:
        return np.einsum("ab,b...->a...", self._matrix, directions)


@remembered
def make_crust(
    seed: int, plates: Plates, coverage: float, cells: int, sketch: Sketch | None = None
) -> Steps[Crust]:
    turned = _Turned(plates.turn)
    shape, is_dry, coverage = (6, cells + 1, cells + 1), not coverage, coverage or _BASINS_WITHOUT_SEA
    stride = max(cells // BROAD_CELLS, 1)

    def noise(purpose: str, frequency: float, octaves: int, persistence: float = 0.55) -> Floats:
        spectrum = Spectrum(frequency, octaves, persistence=persistence, finest_level=32)
        return noise_faces(seed, purpose, spectrum, cells, turned).ravel()

    def thinned(values: Floats) -> Floats:
        return values.reshape(*values.shape[:-1], *shape)[..., ::stride, ::stride]

    points = turned.of(face_directions(cells)).reshape(3, -1)
    bent = normalised(points + 0.1 * np.stack([noise(f"plate edges {axis}", 1.5, 5, 0.46) for axis in "xyz"]))
    tectonics = Tectonics(random_stream(seed, "plates"), plates.count, bent, _PLATE_REACH)
    yield 0.2
    blocks = terranes(seed, thinned(bent))
    yield 0.3
    cratons = _cratons(seed, plates.continents, thinned(bent))
    cratons, steps, sutures, gulfs = (rescaled(faces, cells).ravel() for faces in (cratons, *blocks))
    # Some margins are long and plain, and others have broken into islands and inland seas.
    broken = smoothstep(noise("broken margins", 1.3, 2), -0.3, 1.2)
    thickness = cratons + 0.45 * noise("crust", 1.5 * (plates.continents / 6) ** 0.2, 4, 0.5) + 0.3 * steps
    fragments = noise("fragments", 6.3, 5, 0.6)
    thickness += (0.05 + 0.27 * broken) * max(plates.continents / 6, 1) ** 0.6 * fragments
    thickness -= area_quantile(thinned(thickness), coverage)
    natural = thickness
    if sketch:
        thickness = sketch.inland.ravel()
    sizes = np.bincount(tectonics.owner, minlength=plates.count).clip(1)
    buoyancy = np.bincount(tectonics.owner, thickness, plates.count) / sizes
    volcanoes = noise("volcanoes", 14, 3, 0.9)
    relief = BorderRelief(
        seed, points, thickness, noise("range heights", 5, 3), noise("range widths", 2.5, 2), volcanoes
    )
    for border in tectonics.borders():
        yield 0.5
        # The lighter plate rides over the other.
        first, second = border.plates
        relief.add(border, 1 if buoyancy[first] > buoyancy[second] else -1)
    # Sutures run out to sea as peninsulas, and failed rifts run inland as gulfs.
    thickness = thickness + relief.accreted + (0.75 * sutures - 1.25 * gulfs) * bell(thickness, 0, 1.1)
    swells = smoothstep(noise("swells", 2.6, 5), -0.3, 2.1)
    basins = 330 * smoothstep(noise("basins", 2.2, 5, 0.62), -0.3, -2.2)
    uplands = 150 + 950 * swells - 1300 * relief.rifts - 500 * gulfs - basins
    old = plates.old_ranges * (2500 * sutures + 800 * swells * volcanoes.clip(0, 2)) + 900 * relief.shoulders
    young_floor = relief.spreading + 0.3 * softened(relief.spreading.reshape(shape), 16, 2).ravel()
    floor = _OLD_FLOOR_M + (_RIDGE_CREST_M - _OLD_FLOOR_M) * young_floor - 3300 * relief.trenches
    # Sediment has not yet buried the hills of young floor.
    hills = noise("abyssal hills", 30, 3, 0.9)
    floor += 330 * swells + 350 * sutures + hills * (35 + 330 * relief.spreading)
    floor += 1300 * swells * (0.6 * volcanoes + 0.8 * hills - 1.3).clip(0, 3)
    yield 0.7
    islands = relief.arcs * (0.93 + 0.15 * hills) + _hotspot_chains(seed, plates.hotspots, tectonics, bent)
    layers = thickness, floor, uplands, plates.mountain_height * np.tanh(1.1 * relief.ranges), old, islands
    yield 0.8
    if sketch:
        skerries = (0.25 + broken) * noise("skerries", 11, 5, 0.72)
        coast, layers = 0.0, _within(sketch, natural, skerries, *layers[1:])
    else:
        coast = _coast([np.ascontiguousarray(thinned(layer)) for layer in layers], coverage)
    height, ranges = (values.astype(np.float32) for values in _heights(coast, *layers))
    if is_dry:
        height = np.maximum(height, height * np.float32(_DRY_BASIN_DEPTH))
    unrest = np.maximum.reduce([relief.shoulders, relief.trenches, islands, 0.7 * gulfs])
    broad_height, unrest = (np.ascontiguousarray(thinned(layer)) for layer in (height, unrest))
    plate_ids = tectonics.owner.astype(np.uint8).reshape(shape)
    return Crust(broad_height, height.reshape(shape), ranges.reshape(shape), unrest, plates=plate_ids)


def _coast(layers: list[Floats], coverage: float) -> float:
    """Ranges and islands add land, so the coast is found by trial."""
    coast = area_quantile(layers[0], coverage)
    for _ in range(4):
        flooded = area_share(_heights(coast, *layers)[0] < 0)
        coast = area_quantile(layers[0], area_share(layers[0] < coast) + coverage - flooded)
    return coast


def _within(sketch: Sketch, thickness: Floats, skerries: Floats, *layers: Floats) -> tuple[Floats, ...]:
    """The layers of `_heights`, kept from raising a sketch's sea or drowning its land."""
    floor, uplands, young, old, islands = layers
    inland = sketch.inland.ravel()
    seamounts = 0.42 * islands * smoothstep(inland, -1, -1.4)
    ashore = smoothstep(inland, -0.05, 0.3)
    # Shelves are wide where the plates would have made land, and narrow elsewhere.
    shelves = np.exp((-0.3 - 0.7 * np.tanh(thickness + 0.5)) * smoothstep(inland, -1.3, -0.3))
    inland = np.where(inland < 0, inland * shelves, inland) + 0.1 * sketch.detail * skerries
    return inland, floor, uplands.clip(-60, None), young * ashore, old * ashore, seamounts


def _heights(
    coast: float,
    thickness: Floats,
    floor: Floats,
    uplands: Floats,
    young: Floats,
    old: Floats,
    islands: Floats,
) -> tuple[Floats, Floats]:
    """The ground and its mountains, in metres, if crust of thickness `coast` floats at sea level."""
    inland = thickness - np.float32(coast)
    continental = smoothstep(inland, -0.68, -0.3)
    interior = smoothstep(inland, -0.02, 0.45)
    platform = _SHELF_M * np.tanh(inland * 3.5) + interior * uplands
    ranges = young * smoothstep(inland, -0.35, 0.25) + old * smoothstep(inland, -0.15, 0.4)
    volcanoes = islands * (5600 - 4300 * continental)
    return floor + (platform - floor) * continental + ranges + volcanoes, ranges + 0.25 * volcanoes


def _cratons(seed: int, count: int, points: Floats) -> Floats:
    """About 1 over the cores of the continents and -1 between them."""
    random = random_stream(seed, "cratons")
    nearness = np.zeros(points.shape[1:], np.float32)
    centres = spread_points(random, count, FRONT + (0, 0, 0.12) + 0.15 * random.standard_normal(3), tries=3)
    for index, centre in enumerate(centres):
        # The first is in the first picture, so it is large and thick enough never to drown.
        radius = random.uniform(0.7 if index else 1.1, 1.35) * 1.15 / count**0.5
        # A second lobe makes the continent long rather than round.
        for lobe, size in (
            (centre, radius),
            (normalised(centre + 0.95 * radius * random.standard_normal(3)), 0.65 * radius),
        ):
            cosine = dot(lobe.astype(np.float32).reshape(3, 1, 1, 1), points)
            core = np.exp((cosine - 1) * np.float32(1.4 / size**2))
            np.maximum(nearness, core if index else 1.15 * core, out=nearness)
    return 2.6 * nearness - 1


def _hotspot_chains(seed: int, count: int, tectonics: Tectonics, points: Floats) -> Floats:
    """Volcanoes that sink with age as their plate carries them from the plume."""
    random = random_stream(seed, "hotspots")
    chains = np.zeros(points.shape[1], np.float32)
    for _ in range(count):
        plume = normalised(random.standard_normal(3)).astype(np.float32)
        drift = normalised(tectonics.velocity_at(plume))
        near = np.flatnonzero(dot(normalised(plume + 0.18 * drift)[:, None], points) > 0.968)
        around = points[:, near]
        for age in np.append(0, random.uniform(0.02, 0.05, 8).cumsum()):
            apart = around - normalised(plume + drift * np.float32(age))[:, None]
            height = random.uniform(0.85, 1.25) * (1 - 1.7 * age)
            chains[near] = np.maximum(chains[near], height * bell(norm(apart), 0, 0.013))
    return chains
