"""The settings of a sky. They belong to a World, and to no planet."""

from dataclasses import dataclass

from .declaration import Color, Section, declared_in, live, shape


@dataclass(frozen=True)
class Sky(Section):
    """Stars, a galaxy and nebulae, in a World of their own."""

    panel = "Sky"
    seed: int = shape(0, "Each seed is a different sky", low=0, high=2**31 - 1)
    brightness: float = live(1.0, "Brightness of the whole sky. At 0 it is black", high=1000, soft_high=10)
    lighting: float = live(
        0.0,
        "How strongly the sky's glow lights the scene. At 0 night sides stay dark",
        high=1000,
        soft_high=50,
    )
    sun: float = live(
        1.0,
        "Brightness of the disc of the nearest planet's sun lamp, as seen from space",
        high=100,
        soft_high=2,
        since=5,
        formerly=0,
    )
    stars: float = live(
        1.0, "Brightness of the stars. More of them show as it rises", high=1000, soft_high=10
    )
    star_size: float = live(1.3, "Width of a star at half its brightness", low=1, high=4, unit="px")
    star_saturation: float = live(0.8, "Strength of the stars' colours", high=3)
    galaxy: float = live(1.0, "Brightness of the galactic band", high=1000, soft_high=10)
    galaxy_width: float = shape(14.0, "Width of the galactic band", low=4, high=40, unit="°", label="Width")
    dust: float = live(1.0, "How much of the band the dust lanes hide", high=10, soft_high=3)
    core_color: Color = live("#ffeedd", "Colour of the old stars at the galaxy's core")
    arm_color: Color = live("#e0e6ff", "Colour of the young stars along the band")
    longitude: float = live(
        125.0, "Bearing of the galaxy's core, from +X toward +Y", low=-360, high=360, unit="°"
    )
    latitude: float = live(
        -18.0, "Height of the galaxy's core above the XY plane", low=-90, high=90, unit="°"
    )
    tilt: float = live(-25.0, "Slope of the band through the core", low=-180, high=180, unit="°")
    nebulae: float = live(1.0, "Brightness of the nebulae", high=1000, soft_high=20)
    nebula_count: int = shape(9, "Nebulae in the whole sky. The first lies beside the core", high=60)
    nebula_size: float = shape(9.0, "Width of the largest nebula", low=2, high=90, unit="°")
    nebula_color: Color = live("#ff7570", "Colour of a nebula's outskirts and filaments")
    heart_color: Color = live("#b9e6ec", "Colour of a nebula's hot heart")


SKY_SETTINGS = {setting.key: setting for setting in declared_in(Sky, "sky.")}
