"""The layers that a planet's settings ask for."""

from ...arrays import Floats
from ...settings.sections.clouds import Clouds
from ...steps import Steps, portion
from . import soft, varied
from .sky import Layer

WEATHER_ROWS = 256
"""The map on which the winds are traced, whatever the size of the finished one."""


def cloud_layers(seed: int, clouds: Clouds, rows: int, dryness: Floats) -> Steps[tuple[Layer, Layer]]:
    """The westerlies' and the tropics', laid out on a map of this many rows."""
    forms = {"soft": soft, "varied": varied}[clouds.forms]
    storms = yield from portion(forms.storms(seed, clouds, rows), 0, 0.7)
    trades = yield from portion(forms.trades(seed, clouds, rows, dryness), 0.7, 1)
    return storms, trades
