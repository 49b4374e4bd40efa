from dataclasses import dataclass

from ..declaration import Section


@dataclass(frozen=True)
class Aurora(Section):
    """Curtains of light around the magnetic poles."""

    panel = "Aurora"
