from dataclasses import dataclass

from ..declaration import Section, live, shape
from .style import REALISTIC


@dataclass(frozen=True)
class Ground(Section):
    """What Detail for Camera adds to the ground. None of it shows from orbit."""

    panel = "Close Ground"
    only_for = "solid"
    styles = (REALISTIC,)
    since = 3
    ridges: float = shape(1.0, "Height of the eroded hills and their gullies", low=0, high=2, formerly=0)
    cliffs: float = shape(0.6, "How far hard beds of rock stand out as cliffs", low=0, high=1, formerly=0)
    cliff_variety: float = shape(
        1.0,
        "How far the beds differ in thickness, dip, and sink into scree",
        low=0,
        high=1,
        since=6,
        formerly=0,
    )
    dunes: float = shape(1.0, "How much of the sandy ground is heaped into dunes", low=0, high=2, formerly=0)
    dune_variety: float = shape(
        1.0, "How far dunes wind, and ride on larger ones", low=0, high=1, since=4, formerly=0
    )
    rivers: float = shape(
        1.0,
        "How far rivers and lakes level their shores, braid, and gain brooks",
        low=0,
        high=1,
        only_for="plates",
        since=4,
        formerly=0,
    )
    roughness: float = shape(1.0, "Height of the smallest bumps and hollows", low=0, high=3, formerly=0)
    craters: float = shape(0.0, "Small craters, on a body that they have not saturated", low=0, high=1)
    rocks: float = shape(0.5, "How thickly stones and boulders lie", low=0, high=1)
    plants: float = shape(
        1.0, "How thickly trees and grass grow, where they can", low=0, high=1, only_for="plates"
    )
    haze: float = live(
        3.0,
        "How many times thicker than from orbit the air looks along the ground",
        low=1,
        high=30,
        soft_high=10,
    )
    cloud_depth: float = live(
        1.0, "How tall the clouds are heaped. At 0 they are a sheet", low=0, high=3, since=6, formerly=0
    )
    wave_height: float = live(
        0.7, "Height of the waves, from trough to crest", low=0, high=10, soft_high=4, unit="m", label="Waves"
    )
