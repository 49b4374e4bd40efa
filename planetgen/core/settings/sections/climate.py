from dataclasses import dataclass

from ..declaration import Section, live, shape


@dataclass(frozen=True)
class Climate(Section):
    """Temperature, and the rain that the prevailing winds bring."""

    panel = "Climate"
    spread = 1
    only_for = "plates"
    warmth: float = live(
        0.0,
        "Added to every temperature. Lower it for an ice age",
        low=-100,
        high=100,
        soft_high=40,
        unit="°C",
        headline="Warmth",
        shift=35,
    )
    moisture: float = live(
        1.0, "Rain against Earth's. At 0 the world is barren", low=0, high=4, headline="Moisture", spread=2
    )
    season: float = live(
        0.4,
        "Time of year: 0 is the northern midwinter and 0.5 its midsummer. It repeats each whole number",
        low=0,
        high=1000,
        soft_high=1,
        spread=0,
    )
    axial_tilt: float = shape(
        23.4,
        "Tilt that the climate is worked out for. More gives harder seasons and milder poles",
        low=0,
        high=90,
        unit="°",
    )
    tidally_locked: bool = shape(False, "One side, around the planet's +X axis, always faces the sun")
