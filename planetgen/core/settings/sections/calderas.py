from dataclasses import dataclass

from ..declaration import Section, shape


@dataclass(frozen=True)
class Calderas(Section):
    """Sunken volcanoes. Their lava takes the colour of the flats, and their frost that of crater rays."""

    panel = "Calderas"
    spread = 1
    only_for = "solid"
    count: int = shape(
        0, "Volcanic pits, with their flows and haloes", low=0, high=1000, soft_high=600, spread=2
    )
    size: float = shape(0.1, "Diameter of the largest caldera, in planet radii", low=0.005, high=0.2)
    depth: float = shape(1200.0, "Depth of the calderas", low=0, high=10_000, soft_high=3000, unit="m")
    flows: float = shape(0.6, "How far lava has run out over the plains", low=0, high=1)
    peaks: float = shape(
        0.0,
        "Height of the lone, tilted mountains between them",
        low=0,
        high=30_000,
        soft_high=18_000,
        unit="m",
    )
    plumes: int = shape(3, "Eruptions that lay a wide ring of the first region tint", low=0, high=12)
