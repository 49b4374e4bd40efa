from dataclasses import dataclass

from ..declaration import Offset, Section, shape


@dataclass(frozen=True)
class Continents(Section):
    """The broad rise and fall of the ground: warped fractal noise."""

    panel = "Continents"
    spread = 1
    only_for = "noise"
    height: float = shape(
        600.0, "Typical height of the land's interior", low=0, high=50_000, soft_high=5000, unit="m"
    )
    scale: float = shape(
        1.25,
        "Higher values give more and smaller continents",
        low=0.2,
        high=20,
        soft_high=5,
        headline="Land Scale",
        spread=1.5,
    )
    octaves: int = shape(11, "Layers of ever finer noise", low=1, high=14)
    lacunarity: float = shape(
        2.0, "How many times finer each octave is than the last", low=1.3, high=3, spread=0.3
    )
    persistence: float = shape(
        0.63,
        "Strength of each octave against the last. Higher values give ragged coasts",
        low=0.1,
        high=0.9,
        spread=0.4,
    )
    offset: Offset = shape((0, 0, 0), "Slides the noise through the planet, in radii", low=-100, high=100)
    warp: float = shape(0.4, "How far the land and its ranges are bent and swirled", low=0, high=1)
    warp_scale: float = shape(1.3, "Higher values give tighter bends", low=0.2, high=4)
    dry_belts: float = shape(
        0.7, "How strongly the dry regions keep to the subtropics", low=0, high=3, soft_high=2
    )
    dark_poles: float = shape(0.0, "How strongly the poles take the first region tint", low=0, high=1)
    lowlands: float = shape(
        0.0,
        "Share of the surface, lowest first, that is flooded into smooth plains with few craters",
        low=0,
        high=0.9,
    )
