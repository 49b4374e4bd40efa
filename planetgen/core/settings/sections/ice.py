from dataclasses import dataclass

from ..declaration import Color, Section, live


@dataclass(frozen=True)
class Ice(Section):
    """Polar caps, on land and sea."""

    panel = "Polar Ice"
    spread = 1
    only_for = "solid"
    extent: float = live(
        20.0,
        "How far the caps reach from the poles. At 0 there are none",
        low=0,
        high=90,
        unit="°",
        headline="Polar Ice",
        only_for="noise",
        spread=2,
    )
    raggedness: float = live(0.5, "How far the edge wanders and breaks up", low=0, high=1, only_for="noise")
    thickness: float = live(0.75, "How fully the ice hides the relief beneath it", low=0, high=1)
    layers: float = live(
        0.0, "Dusty layers, exposed in troughs that spiral around the pole", low=0, high=1, only_for="noise"
    )
    color: Color = live("#d2d9e2", "Colour of the ice", paint="frost")
