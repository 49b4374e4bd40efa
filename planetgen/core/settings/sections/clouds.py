from dataclasses import dataclass

from ..declaration import Gradient, Section, live, shape
from .style import REALISTIC


@dataclass(frozen=True)
class Clouds(Section):
    """Storms, belts, cells and veils, shaped by the world's winds and moisture."""

    panel = "Clouds"
    spread = 1
    only_for = "solid"
    coverage: float = live(
        0.0,
        "Share of the sky with cloud in it, however thin. At 0 there is none",
        low=0,
        high=1,
        headline="Clouds",
    )
    density: float = live(1.0, "How thick and white the clouds are", low=0.01, high=20, soft_high=4)
    colors: Gradient = live(
        [(0.0, "#f1f3f7"), (1.0, "#f6f6f6")],
        "Colours of cloud, from thin on the left to thick on the right",
        paint="ground",
    )
    height: float = live(
        0.005,
        "Height of the clouds above the sea's datum, as a share of the radius",
        low=0.0005,
        high=0.2,
        soft_high=0.05,
        moves_shells=True,
        spread=0,
    )
    puffiness: float = live(0.5, "How far the clouds break into small cells", low=0, high=1)
    relief: float = live(0.5, "How strongly the sun picks out the cloud tops", low=0, high=1)
    shadows: float = live(0.85, "How dark the clouds' shadows are", low=0, high=1, spread=0)
    veils: float = live(0.5, "Thin, high streaks of ice", low=0, high=1)
    speed: float = live(
        0.03,
        "Degrees that the storms move east each frame. The tropics move west, and all change as they go",
        low=0,
        high=5,
        soft_high=0.5,
        spread=0,
    )
    time: float = live(
        0.0,
        "Frames added to the weather's clock. Key this, not the speed, to hurry or halt it",
        low=0,
        high=1_000_000,
        soft_high=10_000,
        spread=0,
    )
    loop: float = live(
        0.0,
        "Frames after which the clouds repeat. At 0 they never do",
        low=0,
        high=100_000,
        soft_high=1000,
        spread=0,
    )
    forms: str = shape(
        "varied",
        "What the clouds are made of",
        choices={
            "soft": "One soft texture everywhere, which suits a thick overcast",
            "varied": "Ragged fronts, round towers, grey sheets and fields of cells, as on Earth",
        },
        styles=(REALISTIC,),
        since=4,
        formerly="soft",
    )
    storms: int = shape(
        7, "Great storms in each hemisphere's westerlies", low=0, high=16, styles=(REALISTIC,)
    )
    hurricanes: int = shape(3, "Hurricanes in the tropics", low=0, high=12, styles=(REALISTIC,))
    shear: float = shape(
        0.15, "How far the winds draw the clouds out along the parallels", low=0, high=1, styles=(REALISTIC,)
    )
