"""A giant as the PNG maps that its material reads."""

from .settings.schema import Settings
from .steps import Steps

GIANT_MAPS: tuple[str, ...] = ()


def giant_pngs(settings: Settings, draft: bool) -> Steps[dict[str, bytes]]:
    yield 0
    return {}
