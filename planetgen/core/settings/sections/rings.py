from dataclasses import dataclass

from ..declaration import Gradient, Section, live, shape


@dataclass(frozen=True)
class Rings(Section):
    """A flat ring system around the equator."""

    panel = "Rings"
    enabled: bool = live(False, "Show the rings", headline="Rings", moves_shells=True)
    inner_radius: float = live(
        1.35, "Where the rings begin, in planet radii", low=1, high=10, soft_high=3, moves_shells=True
    )
    width: float = live(
        0.9,
        "Distance from the inner to the outer edge, in planet radii",
        low=0.01,
        high=10,
        soft_high=3,
        moves_shells=True,
    )
    density: float = live(1.0, "How much light the rings block", low=0, high=10, soft_high=3)
    colors: Gradient = live(
        [(0.0, "#6b625a"), (0.45, "#b9a486"), (1.0, "#efe4d0")],
        "Colours from the darkest ringlets to the brightest",
    )
    zones: int = shape(5, "Broad zones of different density", low=1, high=12)
    gaps: int = shape(4, "Narrow, empty gaps", low=0, high=24)
