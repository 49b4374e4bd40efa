from dataclasses import dataclass

from ..declaration import Section, shape


@dataclass(frozen=True)
class Figure(Section):
    """The shape of a body too small to pull itself round. It keeps the volume of the sphere."""

    panel = "Irregular Shape"
    spread = 1
    only_for = "solid"
    stretch: float = shape(0.0, "How far the body is drawn out along X and flattened along Z", low=0, high=1)
    lobes: float = shape(0.0, "How far the body is parted into lobes", low=0, high=1)
    facets: float = shape(0.0, "How deeply flat faces are broken off", low=0, high=1)
    hollows: float = shape(0.0, "Depth of a few giant concavities", low=0, high=1)
    lumps: float = shape(0.0, "Height of the swells and sags all over", low=0, high=1)
    boulders: float = shape(0.0, "How thickly boulders lie", low=0, high=1)
    boulder_size: float = shape(
        0.06, "Width of the largest boulders, in planet radii", low=0.0001, high=0.3, soft_high=0.15
    )

    @property
    def is_round(self) -> bool:
        return not (self.stretch or self.lobes or self.facets or self.hollows or self.lumps)
