from dataclasses import dataclass

from ..declaration import Section, shape


@dataclass(frozen=True)
class Terrain(Section):
    """What makes the ground. Some settings belong to one source, and are hidden for the other."""

    panel = "Terrain"
    source: str = shape(
        "noise",
        "What makes the ground",
        choices={
            "noise": "Fractal continents and ridged mountains, coloured by height",
            "plates": "Plates, erosion and rivers, coloured by climate",
        },
    )
