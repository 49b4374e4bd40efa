from dataclasses import dataclass

from ..declaration import Section, live, shape


@dataclass(frozen=True)
class Body(Section):
    """The body's real size, and how it is shown in the scene."""

    panel = "Size"
    size: float = shape(
        2.0, "Radius of the object at sea level, in scene units", low=0.01, high=10_000, soft_high=20
    )
    radius: float = shape(
        200.0,
        "Real radius of the body, which heights and craters are measured against",
        low=1,
        high=100_000,
        soft_high=7000,
        unit="km",
        only_for="solid",
    )
    exaggeration: float = shape(
        1.0,
        "How many times taller than life the relief is shown",
        low=0,
        high=100,
        soft_high=10,
        headline="Relief",
        only_for="solid",
        spread=1,
    )
    shading: float = live(
        1.0,
        "How many times steeper than the mesh the slopes are shaded",
        low=0,
        high=20,
        soft_high=6,
        label="Slope Shading",
        only_for="solid",
    )

    @property
    def radii_per_metre(self) -> float:
        """How far a metre of height moves the shown surface, as a share of the radius."""
        return self.exaggeration / (self.radius * 1000)
