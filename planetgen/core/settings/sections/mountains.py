from dataclasses import dataclass

from ..declaration import Offset, Section, shape


@dataclass(frozen=True)
class Mountains(Section):
    """Ridged noise, confined to long ranges so that plains remain."""

    panel = "Mountains"
    spread = 1
    only_for = "noise"
    height: float = shape(
        5200.0,
        "Height of the tall peaks, or depth of the canyons",
        low=0,
        high=50_000,
        soft_high=15_000,
        unit="m",
        headline="Peaks",
    )
    mode: str = shape(
        "add",
        "Whether ridges rise from the land or are cut into it",
        choices={"add": "Mountain ranges", "subtract": "Canyons"},
    )
    coverage: float = shape(0.6, "Share of the land within a range", low=0, high=1)
    range_scale: float = shape(1.25, "Higher values give more and narrower ranges", low=0.2, high=5)
    scale: float = shape(7.0, "Higher values give more and smaller ridges", low=0.5, high=20)
    power: float = shape(1.5, "Higher values give sharper peaks and wider valleys", low=0.5, high=4)
    octaves: int = shape(10, "Layers of ever finer ridges", low=1, high=14)
    lacunarity: float = shape(
        1.7, "How many times finer each octave is than the last", low=1.3, high=3, spread=0.3
    )
    persistence: float = shape(
        0.58, "Strength of each octave against the last", low=0.1, high=0.9, spread=0.4
    )
    offset: Offset = shape((0, 0, 0), "Slides the ridges through the planet, in radii", low=-100, high=100)
    polar_wear: float = shape(0.85, "How far ice has planed down the ranges near the poles", low=0, high=1)
