from dataclasses import dataclass

from ..declaration import Color, Section, live
from .style import REALISTIC


@dataclass(frozen=True)
class Atmosphere(Section):
    """Gas that scatters the sun's light, with haze and ozone in it."""

    panel = "Atmosphere"
    spread = 1
    only_for = "planet"
    density: float = live(
        0.55,
        "Amount of air overhead, where 1 is Earth's. At 0 there is none",
        low=0,
        high=100,
        soft_high=4,
        headline="Atmosphere",
    )
    thickness: float = live(
        0.05,
        "Height of the air, as a share of the radius. Earth's is 0.0094",
        low=0.004,
        high=0.3,
        moves_shells=True,
        spread=0.5,
    )
    color: Color = live(
        (0.175, 0.41, 1.0), "Colour that the gas scatters. Sunsets take the opposite colour", paint="sky"
    )
    haze: float = live(
        0.04,
        "Optical depth of the dust and droplets in one Earth's worth of air. Over 2 hides the ground",
        low=0,
        high=50,
        soft_high=1,
    )
    haze_color: Color = live((0.8, 0.8, 0.8), "Colour of the haze where it is thick", paint="ground")
    haze_height: float = live(
        0.15, "How high the haze reaches, against the gas. Earth's hugs the ground", low=0.05, high=1
    )
    hood: float = live(
        0.0,
        "Darkens the air toward the winter pole, as on Titan. Below 0 that is the south pole",
        low=-2,
        high=2,
        styles=(REALISTIC,),
        since=6,
    )
    high_layer: float = live(
        0.0,
        "A thin layer of haze that stands clear of the limb",
        high=10,
        soft_high=3,
        styles=(REALISTIC,),
        since=6,
    )
    glow: float = live(
        0.76, "How tightly the haze gathers its light around the sun", low=0, high=0.95, spread=0
    )
    glow_color: Color = live((1.0, 1.0, 1.0), "Colour of the glow around the sun. On Mars it is blue")
    ozone: float = live(1.0, "A high layer that keeps twilight blue, where 1 is Earth's", low=0, high=10)
    bounce: float = live(
        1.0,
        "Light that is scattered more than once, which fills shadows and pales the sky",
        low=0,
        high=1,
        spread=0,
    )
