from dataclasses import dataclass

from ..declaration import Section, shape


@dataclass(frozen=True)
class Cracks(Section):
    """The double ridges and chaos of an icy shell, or the grooves of an asteroid."""

    panel = "Cracks"
    spread = 1
    only_for = "solid"
    count: int = shape(
        0, "Long cracks. Younger ones cut through older ones", low=0, high=4000, soft_high=2000, spread=2
    )
    width: float = shape(0.012, "Width of the widest cracks, in planet radii", low=0.002, high=0.08)
    height: float = shape(
        300.0,
        "Height of the widest double ridges. Negative values dig pitted grooves",
        low=-5000,
        high=5000,
        soft_high=1000,
        unit="m",
    )
    alignment: float = shape(0.0, "How far the cracks line up in parallel families", low=0, high=1)
    stain: float = shape(0.8, "How far cracks and chaos take the colour of the flats", low=0, high=1)
    plains: float = shape(0.0, "Height of the ever finer ridges that weave the plains", low=0, high=1)
    chaos: float = shape(
        0.0, "Share of the crust that has broken into rafts and rubble", low=0, high=0.8, spread=2
    )
