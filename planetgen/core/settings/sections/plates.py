from dataclasses import dataclass

from ..declaration import Section, shape


@dataclass(frozen=True)
class Plates(Section):
    """Moving plates, whose meetings raise ranges and island arcs, and open rifts and oceans."""

    panel = "Plates"
    spread = 1
    only_for = "plates"
    continents: int = shape(
        6,
        "Old cores around which the land gathers. Neighbours may join",
        low=1,
        high=30,
        headline="Continents",
        spread=3,
    )
    count: int = shape(13, "Plates that the crust is broken into", low=2, high=40, label="Plates")
    mountain_height: float = shape(
        5500.0,
        "Height of the ranges where plates meet fastest",
        low=0,
        high=25_000,
        soft_high=12_000,
        unit="m",
        label="Ranges",
        headline="Ranges",
    )
    old_ranges: float = shape(0.5, "Height of the worn ranges left by plates long gone", low=0, high=1)
    hotspots: int = shape(9, "Plumes that leave a chain of volcanoes on the plate above", low=0, high=40)
    turn: float = shape(
        0.0,
        "Turns the land against the poles, and so into other climates",
        low=-180,
        high=180,
        unit="°",
        spread=0,
    )
