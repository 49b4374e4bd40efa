"""A star as the PNG maps that its material reads."""

from .settings.schema import Settings
from .steps import Steps

STAR_MAPS: tuple[str, ...] = ()


def star_pngs(settings: Settings, draft: bool) -> Steps[dict[str, bytes]]:
    yield 0
    return {}
