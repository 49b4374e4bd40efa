"""Drivers that work out a place on an orbit, step by step, in custom properties of the object."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from bpy.types import Object

from ..core.orbits import GRAVITY
from ..core.settings.motion import MOTION_SETTINGS
from . import clock, live
from .clock import HELD, angle_after
from .drivers import Source, drive

PERIOD = "planetgen_period"
_ANOMALIES = [f"planetgen_anomaly_{step}" for step in range(5)]
"""The mean anomaly, and then ever better values of the eccentric one."""
_IN_PLANE = "planetgen_along", "planetgen_across"
_IN_SPACE = "planetgen_x", "planetgen_y", "planetgen_z"
WORKINGS = PERIOD, *_ANOMALIES, *_IN_PLANE, *_IN_SPACE


def drive_place(obj: Object, mass: Source) -> dict[str, Source]:
    """Returns where to read its x, y and z from the centre."""
    own = partial(own_settings, obj, "orbit")
    third_law = f"period if period else 2 * pi * sqrt(pow(size, 3) / ({GRAVITY:.9g} * mass))"
    year = _work_out(obj, PERIOD, third_law, own("size", "period") | {"mass": mass})
    shape = own("size") | {"e": own("eccentricity")["eccentricity"]}
    anomaly = _solve_kepler(obj, year, own("phase"), shape["e"])

    x, y = "size * (cos(E) - e)", "size * sqrt(1 - e * e) * sin(E)"
    sources = shape | own("periapsis") | {"E": anomaly}
    along, across = (
        _work_out(obj, name, expression, sources)
        for name, expression in zip(_IN_PLANE, _turned(x, y, "periapsis"), strict=True)
    )
    formulas = (
        *_turned("along", "across * cos(radians(inclination))", "heading"),
        "across * sin(radians(inclination))",
    )
    sources = own("inclination", "heading") | {"along": along, "across": across}
    return {
        axis: _work_out(obj, name, each, sources)
        for axis, name, each in zip("xyz", _IN_SPACE, formulas, strict=True)
    }


def _solve_kepler(obj: Any, year: Source, phase: dict[str, Source], eccentricity: Source) -> Source:
    """Danby's first guess and three of Halley's steps, each a property, as an expression has no loops."""
    sources = clock.sources(obj[HELD]) | phase | {"year": year}
    mean = _work_out(obj, _ANOMALIES[0], f"{angle_after('year')} + radians(phase)", sources)
    sources = {"M": mean, "e": eccentricity}
    anomaly = _work_out(obj, _ANOMALIES[1], "M + e * (0.85 if sin(M) > 0 else -0.85)", sources)
    miss, slope = "(E - e * sin(E) - M)", "(1 - e * cos(E))"
    for name in _ANOMALIES[2:]:
        step = f"E - {miss} / ({slope} - {miss} * e * sin(E) / (2 * {slope}))"
        anomaly = _work_out(obj, name, step, sources | {"E": anomaly})
    return anomaly


def own_settings(obj: Object, section: str, *names: str) -> dict[str, Source]:
    return {name: (obj, live.path_of(MOTION_SETTINGS[f"{section}.{name}"])) for name in names}


def _work_out(obj: Object, name: str, expression: str, sources: Mapping[str, Source]) -> Source:
    obj[name] = 0.0
    drive(obj, expression, sources, path=f'["{name}"]')
    return obj, f'["{name}"]'


def _turned(x: str, y: str, degrees: str) -> tuple[str, str]:
    cosine, sine = f"cos(radians({degrees}))", f"sin(radians({degrees}))"
    return f"{x} * {cosine} - {y} * {sine}", f"{x} * {sine} + {y} * {cosine}"
