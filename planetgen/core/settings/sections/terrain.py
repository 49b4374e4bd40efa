from dataclasses import dataclass
from typing import Any

from ..declaration import ImagePath, Section, is_among, shape

_OF_IMAGE: dict[str, Any] = {"only_for": "solid", "needs": "terrain.image", "since": 3}
_HEIGHT = _OF_IMAGE | {"low": -100_000, "high": 100_000, "soft_high": 15_000, "unit": "m"}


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
    image: ImagePath = shape(
        "",
        "An equirectangular height map, or a sketch with white land, to build the world on",
        label="Height Map or Sketch",
        only_for="solid",
        since=3,
    )
    read_as: str = shape(
        "auto",
        "What the image holds",
        choices={
            "auto": "Metres if the image tells its heights, a sketch if it has two tones, or else shades",
            "metres": "Heights as they are, with the sea at 0",
            "shades": "Heights from black to white, flooded until the ocean has its share",
            "sketch": "Only where the land is. Plates or noise give the heights",
        },
        **_OF_IMAGE,
    )
    invert: bool = shape(False, "Black is high ground, or land", **_OF_IMAGE)
    lowest: float = shape(-6000.0, "Height of black, unless the image tells it", label="Black", **_HEIGHT)
    highest: float = shape(6000.0, "Height of white, unless the image tells it", label="White", **_HEIGHT)
    detail: float = shape(
        1.0,
        "Relief that is added between a height map's pixels, or how ragged a sketch's coasts become",
        low=0,
        high=2,
        **_OF_IMAGE,
    )
    reshape: float = shape(
        0.0,
        "How far erosion, craters and landforms change the heights themselves. At 0 the image keeps them",
        low=0,
        high=1,
        **_OF_IMAGE,
    )

    @property
    def family(self) -> str:
        return family_of(self.source)


def family_of(source: str) -> str:
    """Which material the surface has: "solid", "giant" or "star"."""
    return "solid" if is_among(source, "solid") else source
