from dataclasses import dataclass

from ..declaration import Gradient, Section, live, shape


@dataclass(frozen=True)
class Rings(Section):
    """A flat ring system around the equator."""

    panel = "Rings"
    spread = 1
    enabled: bool = live(False, "Show the rings", headline="Rings", moves_shells=True)
    inner_radius: float = live(
        1.35,
        "Where the rings begin, in planet radii",
        low=1,
        high=10,
        soft_high=3,
        moves_shells=True,
        spread=0.3,
    )
    width: float = live(
        0.9,
        "Distance from the inner to the outer edge, in planet radii",
        low=0.01,
        high=10,
        soft_high=3,
        moves_shells=True,
        spread=1.5,
    )
    density: float = live(1.0, "How much light the rings block", low=0, high=10, soft_high=3)
    backscatter: float = live(
        0.7,
        "How far the particles shine back toward the sun alone, as frost does",
        low=0,
        high=1,
        since=2,
        formerly=0,
    )
    dust: float = live(
        0.15,
        "Share of dust in the thin rings. It glows when the sun is behind it",
        low=0,
        high=1,
        since=2,
        formerly=0,
    )
    colors: Gradient = live(
        [(0.0, "#6b625a"), (0.45, "#b9a486"), (1.0, "#efe4d0")],
        "Colours from the darkest ringlets to the brightest",
        paint="dust",
    )
    zones: int = shape(5, "Broad zones of different density", low=1, high=12, spread=2)
    gaps: int = shape(4, "Narrow, empty gaps", low=0, high=24, spread=2)
    structure: float = shape(
        1.0,
        "From even ringlets at 0 to Saturn's calm stretches, plateaus, waves and wide division at 1",
        low=0,
        high=1,
        since=2,
        formerly=0,
    )
    rocks: float = live(
        0.0,
        "Rocks scattered through the rings, for close passes. Fewer are kept in thin zones",
        low=0,
        high=2_000_000,
        soft_high=200_000,
        moves_shells=True,
        since=2,
        spread=0,
    )
    rock_size: float = live(
        0.004,
        "Radius of the largest rocks, in planet radii",
        low=0.00001,
        high=0.2,
        soft_high=0.02,
        moves_shells=True,
        since=2,
        spread=0,
    )
    rock_arc: float = live(
        360.0,
        "How much of the circle the rocks fill. A short arc packs them around the camera's path",
        low=0.01,
        high=360,
        unit="°",
        moves_shells=True,
        since=2,
        spread=0,
    )
    rock_longitude: float = live(
        0.0,
        "Middle of that arc, east of +X. Key it to make the rocks orbit",
        label="Arc Middle",
        low=-36_000,
        high=36_000,
        soft_high=180,
        unit="°",
        moves_shells=True,
        since=2,
        spread=0,
    )
