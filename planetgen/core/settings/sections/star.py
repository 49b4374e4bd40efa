from dataclasses import dataclass

from ..declaration import Section, live


@dataclass(frozen=True)
class Star(Section):
    """A body that shines."""

    panel = "Star"
    only_for = "star"
    since = 2
    temperature: float = live(
        5772.0, "Temperature of the surface, which gives its colour", low=2000, high=40_000, unit="K"
    )
