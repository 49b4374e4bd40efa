from dataclasses import dataclass

from ..declaration import Section, shape


@dataclass(frozen=True)
class Landforms(Section):
    """Features on a scale that Earth lacks."""

    panel = "Landforms"
    spread = 1
    only_for = "solid"
    volcanoes: int = shape(0, "Great shield volcanoes, most of them in one province", low=0, high=24)
    volcano_height: float = shape(
        15_000.0,
        "Height of the largest shield",
        low=0,
        high=50_000,
        soft_high=25_000,
        unit="m",
        label="Shields",
    )
    aprons: float = shape(
        0.0, "How far flows have buried the cliffs around the shields", low=0, high=1, since=7
    )
    canyons: int = shape(
        0, "Great rift canyons. The first runs out from the volcanoes' province", low=0, high=24
    )
    canyon_depth: float = shape(
        6000.0, "Depth of the great canyons", low=0, high=20_000, soft_high=10_000, unit="m", label="Depth"
    )
    dunes: float = shape(
        0.0,
        "Height of the dunes in the sand seas of dry lands",
        low=0,
        high=2000,
        soft_high=500,
        unit="m",
        only_for="plates",
    )
    sand_seas: float = shape(
        0.0,
        "How far winds have swept the sand into a few wide seas, between plains and bare massifs",
        low=0,
        high=1,
        only_for="plates",
        since=7,
    )
    wind_streaks: float = shape(
        0.0,
        "How far winds have drawn out the dry regions, filled hollows and left streaks behind rims",
        low=0,
        high=1,
        only_for="noise",
    )
