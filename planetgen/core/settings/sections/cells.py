from dataclasses import dataclass

from ..declaration import Section, shape


@dataclass(frozen=True)
class Cells(Section):
    """Cellular noise: blocks of crust with troughs between them."""

    panel = "Crust Blocks"
    spread = 1
    only_for = "solid"
    depth: float = shape(
        0.0,
        "Depth of the troughs between blocks. Negative values raise walls",
        low=-20_000,
        high=20_000,
        soft_high=5000,
        unit="m",
    )
    scale: float = shape(3.0, "Higher values give more and smaller blocks", low=0.5, high=10)
    width: float = shape(0.25, "Width of the troughs, as a share of a block", low=0.1, high=1)
