"""The settings of motion. They belong to one object or to a scene, and not to a planet or its preset."""

from dataclasses import dataclass

from .declaration import Section, declared_in, live

MAX_FRAMES = 1_000_000


@dataclass(frozen=True)
class Spin(Section):
    """How an object turns, on top of its own rotation."""

    panel = "Motion"
    day: float = live(
        0.0,
        "Frames for one turn about the pole. Below 0 it turns westward, and at 0 not at all",
        low=-MAX_FRAMES,
        high=MAX_FRAMES,
        soft_high=2000,
    )
    tilt: float = live(0.0, "How far the pole leans", low=-180, high=180, unit="°")
    heading: float = live(
        0.0, "Which way the pole leans, counted anticlockwise from -Y", low=-360, high=360, unit="°"
    )


@dataclass(frozen=True)
class Orbit(Section):
    """An ellipse around another object, by Kepler's laws."""

    panel = "Motion"
    size: float = live(
        10.0, "Half the ellipse's long axis, in scene units", low=0.001, high=1_000_000, soft_high=200
    )
    eccentricity: float = live(0.0, "From a circle at 0 to a long ellipse", high=0.95)
    inclination: float = live(
        0.0, "Slope against the XY plane. Past 90 the orbit runs backward", low=-180, high=180, unit="°"
    )
    heading: float = live(
        0.0, "Where the orbit rises through the XY plane, counted from +X", low=-360, high=360, unit="°"
    )
    periapsis: float = live(
        0.0, "Where it comes nearest to its centre, counted on from there", low=-360, high=360, unit="°"
    )
    phase: float = live(
        0.0, "How far through its period it is at frame 0, from its nearest", low=-360, high=360, unit="°"
    )
    period: float = live(
        0.0,
        "Frames for one orbit. At 0 they follow from its size and the centre's mass",
        high=MAX_FRAMES,
        soft_high=5000,
    )
    locked: bool = live(False, "Keep one face to the centre, in place of the day", label="Tidal Lock")


@dataclass(frozen=True)
class Gravity(Section):
    """How an object pulls others."""

    panel = "Motion"
    mass: float = live(
        1.0,
        "Around a mass of 1, an orbit of size 10 takes 240 frames. A planet's starts from its volume",
        low=1e-9,
        high=1e15,
        soft_high=20,
    )


@dataclass(frozen=True)
class Time(Section):
    """The scene's clock, which every spin, orbit, cloud, band, wave, aurora and star follows."""

    panel = "Motion"
    scale: float = live(
        1.0,
        "How many times faster than its own settings everything moves",
        low=-1000,
        high=1000,
        soft_high=10,
        label="Time Scale",
    )
    offset: float = live(
        0.0,
        "Frames added to the clock. Key this, not the scale, to hurry or halt it",
        low=-MAX_FRAMES,
        high=MAX_FRAMES,
        soft_high=5000,
        label="Time Offset",
    )
    loop: float = live(
        0.0,
        "Frames after which everything repeats. Days and orbits are fitted to it. At 0 nothing does",
        high=MAX_FRAMES,
        soft_high=1000,
    )


MOTION_SECTIONS = {"spin": Spin, "orbit": Orbit, "gravity": Gravity, "time": Time}
SPIN_SETTINGS, ORBIT_SETTINGS, _GRAVITY_SETTINGS, TIME_SETTINGS = (
    {setting.key: setting for setting in declared_in(section, f"{name}.")}
    for name, section in MOTION_SECTIONS.items()
)
MOTION_SETTINGS = SPIN_SETTINGS | ORBIT_SETTINGS | _GRAVITY_SETTINGS
MASS = MOTION_SETTINGS["gravity.mass"]
