"""The standard views of a planet, as angles from its sun."""

from typing import NamedTuple

FIRST_SUN = (0.66, -0.66, 0.36)
"""Toward the sun that a scene with no camera is given."""
EYE_M, MAX_EYE_M = 1.7, 100_000
"""The height of a landing's camera: by default, and at most."""


class View(NamedTuple):
    description: str
    phase_degrees: float
    """The angle at the planet between the sun and the camera."""
    at_horizon: bool = False
    on_ground: bool = False
    is_landed: bool = False
    faces_sun: bool = False
    """The phase is then whatever puts the sun on the horizon."""

    @property
    def shows_disc(self) -> bool:
        return not (self.at_horizon or self.on_ground or self.is_landed)


VIEWS = {
    "orbit": View("The whole planet, lit from the side", 52),
    "full": View("The whole day side, with the sun behind the camera", 0),
    "crescent": View("The planet lit from behind and to one side", 128),
    "limb": View("The horizon, from low orbit", 62, at_horizon=True),
    "sunrise": View("The sun on the horizon, from low orbit", 135, at_horizon=True, faces_sun=True),
    "night": View("The night side, with a rim of sunlit air", 163),
    "ground": View("A scenic place, from eye height and at true scale", 0, is_landed=True),
    "sunset": View("A sunset, from just above the sea or the lowlands", 89.6, on_ground=True),
}
