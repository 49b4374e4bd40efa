from dataclasses import dataclass

from ..declaration import Section, is_among, shape


@dataclass(frozen=True)
class Terrain(Section):
    """What makes the surface. Settings that do nothing for a source are hidden."""

    panel = "Terrain"
    source: str = shape(
        "noise",
        "What makes the surface",
        choices={
            "noise": "Fractal continents and ridged mountains, coloured by height",
            "plates": "Plates, erosion and rivers, coloured by climate",
            "giant": "The flowing cloud tops of a gas giant",
            "star": "The boiling face of a star",
        },
    )

    @property
    def family(self) -> str:
        return family_of(self.source)


def family_of(source: str) -> str:
    """Which material the surface has: "solid", "giant" or "star"."""
    return "solid" if is_among(source, "solid") else source
