from dataclasses import dataclass

from ..declaration import Color, Section, live


@dataclass(frozen=True)
class Lava(Section):
    """Turns the seas, lakes and rivers to molten rock under a cracked skin."""

    panel = "Lava"
    glow: float = live(0.0, "Brightness of the melt. At 0 the liquid is water", low=0, high=50, soft_high=10)
    color: Color = live("#ff4f0a", "Colour of the glow. The hottest cracks are yellower")
    fissures: float = live(0.5, "How much of the land is split by glowing fissures", low=0, high=1)
    scale: float = live(
        14.0, "Higher values break the crust into smaller plates", low=1, high=200, soft_high=50
    )
