from dataclasses import dataclass

from ..declaration import Gradient, Section, live


@dataclass(frozen=True)
class Aurora(Section):
    """Curtains of light around the magnetic poles."""

    panel = "Aurora"
    spread = 1
    only_for = "planet"
    brightness: float = live(
        0.0, "Brightness of the curtains. At 0 there are none", low=0, high=20, soft_high=4, moves_shells=True
    )
    colors: Gradient = live(
        [(0.0, "#c05ad0"), (0.1, "#4dff8c"), (0.4, "#2fe08a"), (0.75, "#c03a55"), (1.0, "#b02040")],
        "Colours from the curtains' hem on the left to their top on the right",
        paint="light",
    )
    height: float = live(
        0.05,
        "Height of the curtains' top, as a share of the radius",
        low=0.01,
        high=0.4,
        moves_shells=True,
    )
    extent: float = live(22.0, "How far the ovals lie from the magnetic poles", low=5, high=70, unit="°")
    tilt: float = live(11.0, "How far the magnetic poles lie from the true ones", low=0, high=90, unit="°")
    speed: float = live(1.0, "How fast the curtains ripple and fold", low=0, high=20, soft_high=4, spread=0)
