from dataclasses import dataclass

from ..declaration import Color, Section, live, shape


@dataclass(frozen=True)
class Lava(Section):
    """Turns the seas, lakes and rivers to molten rock under a cracked skin."""

    panel = "Lava"
    spread = 1
    only_for = "solid"
    glow: float = live(0.0, "Brightness of the melt. At 0 the liquid is water", low=0, high=50, soft_high=10)
    color: Color = live("#ff4f0a", "Colour of the glow. The hottest cracks are yellower", paint="fire")
    fissures: float = shape(
        0.0,
        "How many fissures split the land and feed flows. A world with any has no cities",
        low=0,
        high=1,
        only_for="plates",
    )
    scale: float = live(
        14.0, "Higher values break the lakes' skin into smaller rafts", low=1, high=200, soft_high=50
    )
