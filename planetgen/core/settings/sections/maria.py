from dataclasses import dataclass

from ..declaration import Section, shape


@dataclass(frozen=True)
class Maria(Section):
    """Lava that floods the old basins, late in the history of impacts. It takes the colour of the flats."""

    panel = "Maria"
    spread = 1
    only_for = "solid"
    coverage: float = shape(0.0, "Share of the surface under lava", low=0, high=0.9, spread=3)
    near_side: float = shape(
        0.7, "How strongly the basins and their lava gather on the side that faces -Y", low=0, high=1
    )
    mingling: float = shape(
        1.0,
        "How far dark ponds and pale ejecta fray the shores, and lavas of other shades divide the seas",
        low=0,
        high=2,
        since=4,
        formerly=0,
    )
