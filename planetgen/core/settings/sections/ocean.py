from dataclasses import dataclass

from ..declaration import Color, ImagePath, Section, live, shape


@dataclass(frozen=True)
class Ocean(Section):
    """The sea and its floor."""

    panel = "Ocean"
    spread = 1
    only_for = "solid"
    coverage: float = shape(
        0.56,
        "Share of the surface below sea level. At 0 there is no sea",
        low=0,
        high=1,
        headline="Ocean",
        spread=1.5,
    )
    depth_multiplier: float = shape(
        4.0,
        "How much faster the ground falls beyond the shelf than it rises on land",
        label="Depth Factor",
        low=1,
        high=10,
        only_for="noise",
    )
    floor_depth: float = shape(
        2500.0,
        "Depth at which the ocean floor levels out",
        label="Floor",
        low=50,
        high=20_000,
        soft_high=8000,
        unit="m",
        only_for="noise",
    )
    floor_smoothing: float = shape(
        0.8,
        "How flat the ocean floor is, and how gently the slope meets it",
        label="Smoothing",
        low=0,
        high=1,
        only_for="noise",
    )
    level: float = live(
        0.0,
        "Raises or lowers the sea without a rebuild",
        low=-20_000,
        high=20_000,
        soft_high=5000,
        unit="m",
        label="Sea Level",
        moves_shells=True,
        spread=0,
    )
    shallow_color: Color = live("#2a7f8a", "Colour of the water over shelves", paint="water")
    deep_color: Color = live("#041938", "Colour of deep water", paint="water")
    clarity: float = live(
        170.0, "Depth over which the shallow colour fades", low=1, high=10_000, soft_high=2000, unit="m"
    )
    shore_softness: float = live(
        8.0,
        "Depth over which the beach fades into the water",
        label="Shore",
        low=0.1,
        high=1000,
        soft_high=200,
        unit="m",
    )
    roughness: float = live(0.38, "Roughness of the waves, which spreads the sun's glint", low=0.02, high=1)
    gusts: float = live(0.5, "How much the wind, and so the glint, varies from place to place", low=0, high=1)
    foam: float = live(0.5, "Surf along the shore", low=0, high=1)
    glow: Color = live((0.0, 0.0, 0.0), "Light that the liquid gives off", paint="light")
    waves: float = live(0.3, "Steepness of the waves that a camera in the air sees", low=0, high=2)
    wave_scale: float = live(
        700.0, "Repeats of the waves' image in one radius", low=1, high=10_000, soft_high=2000, spread=0
    )
    wave_speed: float = live(
        1.0, "How fast the waves and the surf move", low=0, high=20, soft_high=4, spread=0
    )
    wave_normal: ImagePath = live("", "A tiling OpenGL normal map of waves, in place of the built-in one")
