"""What can be baked and exported, and the checks of a request for it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import Any

from ..errors import PlanetError, SettingError, unknown
from ..settings.schema import Settings

MAPS = {
    "color": "The surface's own colour, without light, air or clouds",
    "height": "Metres above sea level or the datum",
    "normal": "The relief's slopes, as steep as the planet shades them. The sea is flat",
    "roughness": "White on land, and darker on open water",
    "emission": "City lights, lava and other glow",
    "clouds": "Their colour, with their cover as alpha",
    "water": "White on seas, lakes and rivers",
    "rivers": "White on lakes, and on rivers drawn wide enough to stay whole",
    "temperature": "The year's mean at the ground's height",
    "moisture": "Rain over what could evaporate",
    "biomes": "A flat colour for each biome",
    "plates": "A flat colour for each tectonic plate",
    "rings": "A strip from the inner edge to the outer, with alpha",
    "relief_chart": "A shaded map with names, heights and a scale",
    "biome_chart": "A shaded map of the biomes with a legend",
    "sky": "The scene's sky, for use as an environment texture",
}
CHARTS = ("relief_chart", "biome_chart")
LAYOUTS = {"equirectangular": "One picture, by longitude and latitude", "cube": "Six faces of a cube map"}
NORMALS = {"opengl": "Green is north: Blender, Unity, Godot, glTF", "directx": "Green is south: Unreal"}
HEIGHT_FORMATS = {"exr": "Metres, as floats", "png": "16 bits, with the range in height.json"}
MODEL_SUFFIXES = (".glb", ".usdz", ".obj", ".stl")
WITH_LAYERS = (".glb", ".usdz")
"""The formats that hold clouds, rings and levels of detail."""

DEFAULT_WIDTH, LEAST_WIDTH, MOST_WIDTH = 4096, 32, 16_384
MOST_SAMPLES, MOST_LODS, MOST_SEGMENTS = 256, 5, 1024

_OF_ANY_BODY = ("color", "height", "normal", "roughness", "emission", "sky")
_OF_THE_LIVING = ("rivers", "temperature", "moisture", "biomes", "plates", "biome_chart")
_MOST_SAMPLES_UNASKED = 16


@dataclass(frozen=True)
class BakeRequest:
    maps: tuple[str, ...]
    width: int
    layout: str
    normals: str
    height_format: str
    samples: int


@dataclass(frozen=True)
class ExportRequest:
    path: Path
    width: int
    samples: int
    resolutions: tuple[int, ...]
    """Segments along a cube's edge, for each level of detail."""
    city_lights: bool


def maps_of(settings: Settings, layout: str) -> list[str]:
    """Those that have something to show on this body."""
    settings = settings.in_effect
    is_solid, is_living = settings.terrain.family == "solid", settings.terrain.source == "plates"
    glows = is_living or settings.lava.glow > 0 or any(settings.ocean.glow)
    shown = dict.fromkeys(_OF_THE_LIVING, is_living) | {
        "color": True,
        "emission": glows if is_solid else settings.terrain.source == "star" or any(settings.giant.glow),
        "clouds": is_solid and settings.clouds.coverage > 0,
        "water": is_living or settings.ocean.coverage > 0,
        "rings": settings.rings.enabled,
        "sky": False,
    }
    return [name for name in MAPS if shown.get(name, is_solid) and not (layout == "cube" and name in CHARTS)]


def bake_request(
    settings: Settings,
    maps: str | Iterable[str] | None,
    width: int,
    layout: str,
    normals: str,
    height_format: str,
    samples: int | None,
) -> BakeRequest:
    layout = _choice("layout", layout, LAYOUTS)
    offered = maps_of(settings, layout)
    names = offered if maps is None else _map_names(maps)
    for name in names:
        if name in CHARTS and layout == "cube":
            raise SettingError(f"{name} cannot be baked as a cube")
        if name not in offered and name not in _OF_ANY_BODY:
            raise SettingError(f"This body has no {name} map; it has {', '.join(offered)}")
    return BakeRequest(
        tuple(names),
        _width(width),
        layout,
        _choice("normals", normals, NORMALS),
        _choice("height format", height_format, HEIGHT_FORMATS),
        _samples(settings, width, samples),
    )


def export_request(
    settings: Settings,
    path: Path,
    width: int,
    resolution: int | None,
    lods: int,
    samples: int | None,
    city_lights: bool,
) -> ExportRequest:
    suffix = path.suffix.lower()
    if suffix not in MODEL_SUFFIXES:
        raise PlanetError(f"The output must end in {' or '.join(MODEL_SUFFIXES)}, not {path.name!r}")
    if _whole("lods", lods, 1, MOST_LODS) > 1 and suffix not in WITH_LAYERS:
        raise SettingError(f"A {suffix} file has no levels of detail; use .glb or .usdz")
    if resolution is None:
        resolution = min(settings.mesh.resolution, MOST_SEGMENTS)
    resolution = _whole("resolution", resolution, 1, MOST_SEGMENTS)
    if resolution < 2 ** (lods - 1):
        raise SettingError(f"{lods} levels of detail need a resolution of at least {2 ** (lods - 1)}")
    resolutions = tuple(resolution // 2**level for level in range(lods))
    return ExportRequest(
        path, _width(width), _samples(settings, width, samples), resolutions, bool(city_lights)
    )


def plain_name(name: str) -> str:
    """For a file. Blender reads some characters as patterns, and readers of OBJ split names at spaces."""
    return re.sub(r"[^\w.-]", "_", name)


def _map_names(maps: Any) -> list[str]:
    if not isinstance(maps, Iterable):
        raise SettingError(f"maps must be a list of names, not {maps!r}")
    typed = maps.replace(",", " ").split() if isinstance(maps, str) else maps
    names = list(dict.fromkeys(_choice("map", name, MAPS) for name in typed))
    if not names:
        raise SettingError("Choose at least one map")
    return names


def _choice(what: str, typed: object, valid: Iterable[str]) -> str:
    name = str(typed).strip().lower().replace("-", "_")
    if name not in valid:
        raise unknown(what, typed, valid)
    return name


def _whole(what: str, number: Any, low: int, high: int) -> int:
    if isinstance(number, bool) or not isinstance(number, Integral) or not low <= int(number) <= high:
        raise SettingError(f"{what} must be a whole number from {low} to {high:,}, not {number!r}")
    return int(number)


def _width(width: int) -> int:
    if _whole("width", width, LEAST_WIDTH, MOST_WIDTH) % 4:
        raise SettingError(f"width must be a multiple of 4, not {width}")
    return int(width)


def _samples(settings: Settings, width: int, samples: int | None) -> int:
    """Unless told, one for each of the planet's own texels that a baked one covers."""
    if samples is None:
        return min(max(round((4 * settings.maps.resolution / width) ** 2), 1), _MOST_SAMPLES_UNASKED)
    return _whole("samples", samples, 1, MOST_SAMPLES)
