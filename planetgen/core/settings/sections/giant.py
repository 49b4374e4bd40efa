from dataclasses import dataclass

from ..declaration import Color, Gradient, Rows, Section, live, shape
from .style import REALISTIC


@dataclass(frozen=True)
class Storm:
    latitude: float = shape(-22.0, "Degrees north of the equator", low=-65, high=65, unit="°", shift=70)
    longitude: float = shape(
        -75.0, "Degrees east of the planet's +X axis", low=-180, high=180, unit="°", shift=150
    )
    diameter: float = shape(
        0.24, "Length, in planet radii. The Red Spot's is 0.2", low=0.02, high=0.6, spread=1.5
    )
    tint: float = shape(1.0, "From 0 for a white storm to 1 for one of the storm colour", low=0, high=1)


@dataclass(frozen=True)
class Giant(Section):
    """The cloud tops of a gas giant, carried by its jets, storms and eddies."""

    panel = "Giant"
    spread = 1
    only_for = "giant"
    since = 2
    bands: int = shape(14, "Dark belts from pole to pole", low=2, high=40, headline="Bands", spread=2)
    contrast: float = live(
        1.0, "How far belts and zones differ in colour", low=0, high=3, soft_high=2, headline="Contrast"
    )
    turbulence: float = shape(
        1.0, "How strongly eddies stir the bands", low=0, high=3, soft_high=2, headline="Turbulence", spread=2
    )
    calm: float = shape(
        1.0,
        "From bands that are all alike at 0 to smooth zones and faded belts beside churning ones",
        low=0,
        high=1,
        since=4,
        formerly=0,
    )
    colors: Gradient = live(
        [
            (0.0, "#755542"),
            (0.18, "#a9856a"),
            (0.36, "#b9a58b"),
            (0.54, "#c9bfa6"),
            (0.75, "#d6d6ca"),
            (1.0, "#f4f3ec"),
        ],
        "Colours from the deepest belts to the highest clouds",
        paint="ground",
    )
    storm_color: Color = live(
        "#d39752", "Colour of the great storms, and of the stains that they leave", paint="accent"
    )
    clearing_color: Color = live("#7d8a8e", "Colour of the gaps where deeper air shows", paint="ground")
    pole_color: Color = live("#858b88", "Colour of the haze over the poles", paint="ground")
    pole_haze: float = live(0.7, "How thickly that haze lies", low=0, high=1)
    storms: Rows = shape((), "Great storms, each with a collar and a wake", high=16, row=Storm)
    ovals: int = shape(40, "Small storms, most of them in trains along a jet", low=0, high=300, soft_high=120)
    fraying: float = shape(
        0.0,
        "From neat, ringed storms at 0 to lopsided and faded ones with torn collars",
        low=0,
        high=1,
        since=7,
    )
    plumes: float = shape(0.5, "How much bright cloud wells up in the belts", low=0, high=2)
    festoons: float = shape(
        1.0, "Dark arcs that trail into the equator's zone", low=0, high=2, since=4, formerly=0
    )
    filaments: float = shape(
        1.0,
        "Folded bright cloud in the storms' wakes, in patches of the belts, and over the mottled poles",
        low=0,
        high=2,
        since=4,
        formerly=0,
    )
    north_cyclones: int = shape(
        8, "Cyclones in a ring around the north pole's own", low=0, high=12, label="N. Cyclones"
    )
    south_cyclones: int = shape(
        5, "Cyclones in a ring around the south pole's own", low=0, high=12, label="S. Cyclones"
    )
    hexagon: bool = shape(False, "Bend the northernmost jet into a hexagon, as at Saturn")
    flattening: float = shape(
        0.065, "How much shorter the polar radius is. Jupiter's is 0.065", low=0, high=0.3
    )
    limb: float = live(0.5, "How much the disc darkens and softens toward its edge", low=0, high=1)
    glow: Color = live(
        (0, 0, 0), "Light of the giant's own heat, which shows through its belts at night", paint="fire"
    )
    day_glow: float = live(
        1.0, "How much of that light shows by day as well", low=0, high=1, styles=(REALISTIC,), since=6
    )
    speed: float = live(
        0.05,
        "Degrees that the fastest band slides in a frame",
        low=-5,
        high=5,
        soft_high=0.5,
        unit="°",
        spread=0,
    )
    time: float = live(
        0.0, "Frames added to the clock of the bands", low=-1e6, high=1e6, soft_high=2000, spread=0
    )
