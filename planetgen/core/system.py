"""The plan of a solar system: which bodies it has, where they lie and how they move.

Sizes and distances are drawn together until a planet and its star fit one picture.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .arrays import random_stream
from .errors import SettingError
from .orbits import GRAVITY
from .settings import preset_files
from .settings.preset_files import Source
from .settings.schema import Settings, checked
from .settings.system import BODIES, SYSTEM_SETTINGS
from .settings.validation import checked_among

_STAR_SIZE, _CLEARANCE = 5.0, 3.8  # in its radii, which clears the corona
_FIRST_YEAR, _FIRST_MONTH = 600, 200  # frames, for the innermost planet and each planet's innermost moon
_GAP, _BELT_WIDTH = 1.0, 9.0
_FALLOFF = 0.35
_MOON_SHARE = 0.42
_LETTERS, _NUMERALS = "bcdefghi", ("I", "II", "III")
_SYLLABLES = (
    ("al", "be", "ca", "de", "el", "ha", "ka", "ly", "mi", "ny", "or", "sa", "te", "ve"),
    ("r", "n", "l", "th", "s", "d"),
    ("a", "is", "ar", "on", "ia", "us", "ex"),
)

_STAR_SHARES = 0.7, 0.15, 0.15
_STAR_KELVIN = {"sun": (5200, 6600), "red-dwarf": (3700, 4300), "blue-giant": (9000, 14_000)}
_CHARACTER: dict[str, dict[str, tuple[float, float]]] = {
    "earth": {"ocean.coverage": (0.5, 0.8)},
    "jupiter": {"giant.bands": (7, 17), "giant.turbulence": (0.6, 1.3), "giant.contrast": (0.8, 1.4)},
    "saturn": {"giant.bands": (7, 17), "giant.contrast": (0.4, 1.0), "rings.width": (0.7, 1.15)},
    "neptune": {"giant.bands": (3, 8), "giant.plumes": (0.3, 1.4)},
}
"""The ranges of what differs between systems, beside the seeds."""


@dataclass(frozen=True)
class Zone:
    presets: tuple[str, ...]
    sizes: tuple[float, float]
    bearing: float
    """Degrees from +X at which it starts. A camera toward -Y sees it lit, and clear of the others."""
    maps: int
    """Bodies far from the living world start coarse."""
    moons: tuple[str, ...] = ()


_ICY_MOONS = "europa", "io", "cyclops", "titan", "moon", "hyperion"
ZONES = {
    "scorched": Zone(("mercury", "mercury", "hot-jupiter"), (0.9, 1.2), 150, 256),
    "hot": Zone(("venus",), (1.4, 1.7), 118, 192),
    "mild": Zone(("earth", "earth", "earth", "ocean", "alien", "desert"), (1.7, 2.0), 42, 512, ("moon",)),
    "cold": Zone(("mars",), (1.2, 1.6), 80, 256, ("asteroid",)),
    "giant": Zone(("jupiter",), (3.4, 3.9), 24, 256, _ICY_MOONS),
    "ringed": Zone(("saturn",), (2.8, 3.2), 60, 256, _ICY_MOONS),
    "ice giant": Zone(("neptune",), (2.2, 2.6), 98, 192, _ICY_MOONS),
    "frozen": Zone(("cyclops", "europa"), (0.8, 1.1), 8, 192, ("hyperion",)),
}
"""From the star outward. The belt lies before the giants, at the line where ice can last."""
_BY_NEED = "mild", "ringed", "scorched", "giant", "cold", "ice giant", "hot", "frozen"
_BY_MOONS = (
    "mild",
    "ringed",
    "giant",
    "giant",
    "ringed",
    "ice giant",
    "giant",
    "cold",
    "ringed",
    "frozen",
    "ice giant",
)
_OUTER = "giant", "ringed", "ice giant", "frozen"


@dataclass(eq=False)
class Member:
    name: str
    settings: Settings
    motion: dict[str, Any]
    moons: list["Member"] = field(default_factory=list)

    @property
    def reach(self) -> float:
        """From its centre to the edge of its rings or of its outermost moon."""
        rings = self.settings.rings
        own = self.settings.body.size * (rings.inner_radius + rings.width if rings.enabled else 1)
        return max([own, *(_farthest(moon.motion) + moon.reach for moon in self.moons)])


@dataclass(frozen=True)
class Plan:
    seed: int
    star: Member
    """Its moons are the planets."""
    belt_radius: float
    belt_width: float


def plan_system(
    seed: int, bodies: int, star: Source | None = None, changes: Mapping[str, Any] | None = None
) -> Plan:
    """`bodies` counts the star and the moons too, and `changes` are the star's. Raises SettingError."""
    seed, bodies = checked_among(SYSTEM_SETTINGS, {"seed": seed, BODIES.key: bodies}).values()
    given = checked({} if changes is None else changes)
    shine = _star(random_stream(seed, "system's star"), star).changed(given)
    if shine.terrain.source != "star":
        raise SettingError(f"A system needs a star at its centre, such as {', '.join(_STAR_KELVIN)}")
    dice = random_stream(seed, "system's planets")
    name = "".join(dice.choice(part) for part in _SYLLABLES).title()
    planets, belt = _planets(dice, name, bodies - 1, max(shine.body.size, _STAR_SIZE) * _CLEARANCE)
    # The belt, which is no planet and knows no falloff, lies where the light needs none.
    light = {"star.light_distance": min(belt / shine.body.size, 1e5), "star.falloff": _FALLOFF}
    motion = {"spin.day": 3000, "gravity.mass": _mass_for(planets[0], _FIRST_YEAR)}
    return Plan(seed, Member(name, shine.changed(light | given), motion, planets), belt, _BELT_WIDTH)


def _star(dice: np.random.Generator, source: Source | None) -> Settings:
    preset = str(dice.choice(list(_STAR_KELVIN), p=_STAR_SHARES))
    heat = {} if source else {"star.temperature": round(dice.uniform(*_STAR_KELVIN[preset]), -1)}
    return _settings(dice, source or preset, _STAR_SIZE, 256, heat)


def _planets(dice: np.random.Generator, name: str, bodies: int, inner: float) -> tuple[list[Member], float]:
    """With their moons, from the inside out; and the radius of the belt."""
    count = min(bodies - round(bodies * _MOON_SHARE), len(ZONES))
    zones = [zone for zone in ZONES if zone in _BY_NEED[:count]]
    hosts = [zone for zone in _BY_MOONS if zone in zones][: bodies - count]
    if {"giant", "ringed"} <= set(zones) and dice.random() < 0.4:
        zones.insert(zones.index("giant"), zones.pop(zones.index("ringed")))
    edge, belt, planets, side = inner, 0.0, [], int(dice.choice((1, -1)))
    for letter, zone in zip(_LETTERS, zones, strict=False):
        if zone in _OUTER and not belt:
            belt, edge = edge + _BELT_WIDTH / 2, edge + _BELT_WIDTH + _GAP
        planet = _planet(dice, f"{name} {letter}", zone, hosts.count(zone), side)
        # No two orbits cross, moons and rings included.
        planet.motion["orbit.size"] = (edge + planet.reach) / (1 - planet.motion["orbit.eccentricity"])
        edge = _farthest(planet.motion) + planet.reach + _GAP
        planets.append(planet)
    return planets, belt or edge + _BELT_WIDTH / 2


def _planet(dice: np.random.Generator, name: str, zone_name: str, moons: int, side: int) -> Member:
    zone = ZONES[zone_name]
    bearing = 90 + side * (zone.bearing - 90 + dice.uniform(-3, 3))
    preset = str(dice.choice(zone.presets))
    size = dice.uniform(*zone.sizes) * (2 if preset == "hot-jupiter" else 1)
    has_rings = zone_name == "ringed" or (zone_name == "ice giant" and dice.random() < 0.5)
    settings = _settings(
        dice, preset, size, zone.maps, _faint_rings(dice) if has_rings and preset != "saturn" else {}
    )
    # Rings lean toward the star, or it would light only their edge.
    tilt, heading = dice.uniform(20 if has_rings else 0, 29), bearing - 90 + side * dice.uniform(-25, 35)
    motion = _orbit(dice, 0.035, *_slight_slope(dice), bearing) | {"spin.tilt": tilt, "spin.heading": heading}
    motion["spin.day"] = round(
        dice.uniform(*(180, 260) if settings.terrain.source == "giant" else (260, 480))
    )
    motion["orbit.locked"] = preset == "hot-jupiter"
    planet = Member(name, settings, motion)
    for numeral, kind in zip(_NUMERALS[:moons], dice.permutation(zone.moons), strict=False):
        radius = dice.uniform(0.38, 0.52) * (0.5 if kind in {"asteroid", "hyperion"} else 1)
        # The first moon of a plain giant starts with its shadow on the disc.
        lead = 180 + side * 14 if zone_name == "giant" and not planet.moons else dice.uniform(-150, 150)
        orbit = _orbit(dice, 0.02, *((tilt, heading) if has_rings else _slight_slope(dice)), bearing + lead)
        orbit |= {"orbit.size": max(planet.reach + 2.2 * radius, size * 1.8, size + 2), "orbit.locked": True}
        orbit |= {"spin.tilt": orbit["orbit.inclination"], "spin.heading": orbit["orbit.heading"]}
        moon = Member(f"{name} {numeral}", _settings(dice, str(kind), radius, 128, {}), orbit)
        planet.moons.append(moon)
    if planet.moons:
        motion["gravity.mass"] = _mass_for(planet.moons[0], _FIRST_MONTH)
    return planet


def _faint_rings(dice: np.random.Generator) -> dict[str, Any]:
    return {
        "rings.enabled": True,
        "rings.inner_radius": dice.uniform(1.5, 1.7),
        "rings.width": 0.35,
        "rings.density": 0.3,
    }


def _settings(
    dice: np.random.Generator, preset: Source, size: float, maps: int, changes: dict[str, Any]
) -> Settings:
    sizes = {"body.size": round(size, 2), "maps.resolution": maps, "mesh.resolution": maps // 4}
    ranges = _CHARACTER.get(str(preset), {}).items()
    drawn = {key: type(low)(dice.uniform(low, high)) for key, (low, high) in ranges}
    return preset_files.resolve(preset, int(dice.integers(1_000_000)), sizes | drawn | changes)


def _slight_slope(dice: np.random.Generator) -> tuple[float, float]:
    return dice.uniform(0, 2.5), dice.uniform(-180, 180)


def _orbit(
    dice: np.random.Generator, eccentricity: float, slope: float, heading: float, bearing: float
) -> dict[str, Any]:
    """One that starts at about this bearing from its centre."""
    periapsis = dice.uniform(-180, 180)
    return {
        "orbit.eccentricity": dice.uniform(0, eccentricity),
        "orbit.inclination": slope,
        "orbit.heading": heading,
        "orbit.periapsis": periapsis,
        "orbit.phase": (bearing - heading - periapsis) % 360,
    }


def _farthest(motion: dict[str, Any]) -> float:
    return motion["orbit.size"] * (1 + motion["orbit.eccentricity"])


def _mass_for(member: Member, period: float) -> float:
    return (math.tau / period) ** 2 * member.motion["orbit.size"] ** 3 / GRAVITY
