from dataclasses import dataclass

from ..declaration import Section, live, shape


@dataclass(frozen=True)
class Erosion(Section):
    """Rain gathers into rivers, which cut valleys and lay down plains."""

    panel = "Erosion and Rivers"
    spread = 1
    only_for = "plates"
    strength: float = shape(0.5, "How deeply rivers have cut their valleys", low=0, high=1)
    creep: float = shape(0.3, "How far slopes have slumped and rounded", low=0, high=1)
    sediment: float = shape(
        0.6, "How much of what is worn away settles in valleys and fills the lakes", low=0, high=1
    )
    gullies: float = shape(0.5, "Depth of the fine, branching valleys on mountainsides", low=0, high=1)
    canyons: float = shape(
        0.0, "Depth of the gorges that the larger rivers have cut through uplands", low=0, high=1
    )
    rivers: float = live(
        0.5, "How wide the rivers are drawn. At 0 they show only as green valleys", low=0, high=1
    )
