from dataclasses import dataclass

from ..declaration import Color, Section, live


@dataclass(frozen=True)
class Atmosphere(Section):
    """Air that scatters the sun's light."""

    panel = "Atmosphere"
    density: float = live(
        0.55,
        "Amount of air overhead, where 1 is Earth's. At 0 there is none",
        low=0,
        high=20,
        soft_high=4,
        headline="Atmosphere",
    )
    thickness: float = live(
        0.05, "Height of the air, as a share of the radius", low=0.004, high=0.3, moves_shells=True
    )
    color: Color = live((0.175, 0.41, 1.0), "Colour that the air scatters. Sunsets take the opposite colour")
    haze: float = live(0.06, "Colourless haze, which whitens the limb and glows when backlit", low=0, high=1)
