from dataclasses import dataclass

from ..declaration import Color, Section, live, shape


@dataclass(frozen=True)
class Star(Section):
    """A body that shines, and lights the planets around it."""

    panel = "Star"
    spread = 1
    only_for = "star"
    since = 2
    temperature: float = live(
        5772.0,
        "Temperature of the surface, which gives its colour and that of its light",
        low=2000,
        high=40_000,
        unit="K",
        label="Heat",
        headline="Heat",
        spread=0.5,
    )
    brightness: float = live(
        0.9,
        "How bright the middle of the disc looks. It does not change the light on planets",
        low=0,
        high=10_000,
        soft_high=10,
        headline="Brightness",
        spread=0,
    )
    filter: Color = live(
        (1, 1, 1), "Tints the disc as a telescope's filter would, but not its light", paint="fire"
    )
    toning: float = live(
        0.0,
        "How much the filter's colour deepens where the disc is darker, as in published pictures",
        low=0,
        high=4,
        since=4,
    )
    light: float = live(
        4.0,
        "Strength of the light at the light distance, as a sun lamp's. At 4 a planet is well exposed",
        low=0,
        high=1000,
        soft_high=10,
        spread=0,
    )
    light_distance: float = live(
        10.0,
        "Distance from the centre, in star radii, at which the light has that strength",
        low=1,
        high=100_000,
        soft_high=100,
        headline="Light Distance",
        spread=0,
    )
    falloff: float = live(
        2.0,
        "Power of the distance by which planets' light falls. 2 is natural, and 0 lights near and far alike",
        low=0,
        high=2,
        since=3,
        spread=0,
    )
    limb_darkening: float = live(
        1.0,
        "How much the disc darkens and reddens toward its edge. 1 is natural",
        low=0,
        high=3,
        label="Dark Limb",
    )
    granulation: float = live(1.0, "Contrast of the boiling cells", low=0, high=8, soft_high=3)
    granule_size: float = live(
        0.007, "Width of a cell, in star radii. The Sun's are 0.002", low=0.001, high=0.5, soft_high=0.1
    )
    spot_groups: int = shape(
        22, "Groups of dark spots", low=0, high=200, soft_high=60, headline="Spot Groups", spread=2
    )
    spot_size: float = shape(
        0.05, "Radius of a large spot with its penumbra, in star radii", low=0.01, high=0.25
    )
    spot_latitude: float = shape(
        16.0,
        "Degrees from the equator of the two belts that hold the groups",
        low=0,
        high=70,
        unit="°",
        label="Spot Belts",
    )
    spot_darkness: float = live(1.0, "How much cooler than the surface the spots are", low=0, high=2)
    faculae: float = live(
        1.0, "Brightness of the lace around the groups, which shows near the limb", low=0, high=4
    )
    chromosphere: float = live(
        0.0,
        "Shows the layer above the surface: its bright network and plages, and dark filaments",
        low=0,
        high=2,
        since=4,
    )
    corona: float = live(
        1.0, "Brightness of the corona, which is shown as in an eclipse", low=0, high=10, soft_high=3
    )
    corona_reach: float = live(
        2.0,
        "Height at which the corona has faded out, in star radii",
        low=0.1,
        high=10,
        soft_high=4,
        moves_shells=True,
    )
    streamers: float = live(1.0, "From an even glow at 0 to a corona of streamers and rays", low=0, high=1)
    prominences: float = live(
        0.7, "How many arches and curtains of gas stand on the surface", low=0, high=1, moves_shells=True
    )
    prominence_height: float = live(
        0.2,
        "Height of the tallest, in star radii",
        low=0.02,
        high=0.6,
        moves_shells=True,
        label="Arch Height",
    )
    prominence_color: Color = live(
        "#ff5a24",
        "Colour of the prominences, and of the fringe along the limb",
        label="Arch Color",
        paint="fire",
    )
    speed: float = live(
        1.0,
        "How fast the surface boils and the gas streams. At 1 a cell lasts 50 frames",
        low=0,
        high=50,
        soft_high=4,
        spread=0,
    )
    time: float = live(0.0, "Frames added to the star's clock", low=-1e5, high=1e5, soft_high=2000, spread=0)
