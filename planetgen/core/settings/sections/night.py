from dataclasses import dataclass

from ..declaration import Color, Section, live


@dataclass(frozen=True)
class Night(Section):
    """City lights, on the dark side only."""

    panel = "City Lights"
    spread = 1
    only_for = "plates"
    brightness: float = live(
        1.0,
        "Brightness of the lights. At 0 nobody lives here",
        low=0,
        high=20,
        soft_high=5,
        also_with="own_maps.night",
    )
    color: Color = live("#ffc785", "Colour of the lights", paint="light")
