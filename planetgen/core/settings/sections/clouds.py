from dataclasses import dataclass

from ..declaration import Section


@dataclass(frozen=True)
class Clouds(Section):
    """Storms, belts, cells and veils, shaped by the world's winds and moisture."""

    panel = "Clouds"
