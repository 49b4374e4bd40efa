"""What a solar system is made from."""

from dataclasses import dataclass, replace

from .declaration import declared_in, shape
from .schema import SETTINGS


@dataclass(frozen=True)
class _System:
    bodies: int = shape(12, "How many there are, the star and the moons included", low=2, high=20)


(BODIES,) = declared_in(_System)
SYSTEM_SETTINGS = {
    "seed": replace(SETTINGS["seed"], description="Each seed is a different system"),
    BODIES.key: BODIES,
}
