from dataclasses import dataclass

from ..declaration import Section, shape


@dataclass(frozen=True)
class Maps(Section):
    """The maps give coasts, colours and the lighting of the relief."""

    panel = "Resolution"
    resolution: int = shape(
        1024,
        "Texels along a cube face. 4,096 is the most that fits in a graphics card's memory",
        low=8,
        high=4096,
        soft_high=2048,
        label="Maps",
    )
