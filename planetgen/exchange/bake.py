"""Bakes a planet's maps into a folder."""

import colorsys
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Object

from ..core import exr, png
from ..core.baking import texels
from ..core.baking.biomes import BIOMES
from ..core.baking.places import places_on
from ..core.baking.relief import Relief, plates, relief, temperatures_c
from ..core.baking.request import CHARTS, BakeRequest
from ..core.baking.sheets import sheets_of
from ..core.errors import PlanetError
from ..core.files import made_folder, staging_folder
from ..core.settings.schema import Settings
from ..core.steps import Steps, in_turn, portion
from ..core.world.terrain import make_world
from ..scene.sky import is_sky
from . import charts, readings

_GOLDEN = 0.618  # of a turn of hues, which keeps any number of plates' colours apart


def bake(obj: Object, settings: Settings, folder: Path, request: BakeRequest) -> Steps[list[Path]]:
    """The files appear only once all are written."""
    sky: Any = bpy.context.scene and bpy.context.scene.world
    if "sky" in request.maps and not is_sky(sky):
        raise PlanetError("This scene has no sky to bake; add one first")
    with staging_folder(made_folder(folder)) as staged:
        oven = _Oven(obj, settings, request, staged)
        # Each stage, the maps that need it, and its rough cost.
        stages: list[tuple[Callable[[], Steps[None]], tuple[str, ...], float]] = [
            (oven.ground, ("height", "normal", "temperature", *CHARTS), 3),
            (oven.temperature, ("temperature",), 1),
            (oven.plates, ("plates",), 1),
            (oven.surface, (*readings.SURFACE_MAPS, "biome_chart"), 14 * request.samples),
            (oven.clouds, ("clouds",), 7 * request.samples),
            (oven.rings, ("rings",), 0.5),
            (oven.charts, CHARTS, 3),
            (lambda: oven.sky(sky), ("sky",), 20 * request.samples),
        ]
        yield from in_turn([(stage(), cost) for stage, names, cost in stages if oven.wants(*names)])
        return [folder / path.name for path in sorted(staged.iterdir())]


@dataclass
class _Oven:
    """Each stage writes the maps that are wanted of it, and keeps what later ones need."""

    obj: Object
    settings: Settings
    request: BakeRequest
    folder: Path
    _relief: Relief = field(init=False)
    _biomes: np.ndarray = field(init=False)

    def __post_init__(self) -> None:
        self._sheets = sheets_of(self.request.layout, self.request.width)

    def wants(self, *names: str) -> bool:
        return any(name in self.request.maps for name in names)

    def ground(self) -> Steps[None]:
        request, world = self.request, (yield from portion(make_world(self.settings), 0, 0.2))
        steps = relief(world, self._sheets, self.wants("normal", *CHARTS))
        heights, normals = found = yield from portion(steps, 0.2, 0.9)
        if self.wants("temperature", *CHARTS):
            self._relief = found
        if self.wants("height") and request.height_format == "exr":
            self._write_floats("height", heights, "Y")
        elif self.wants("height"):
            yield from portion(self._write_ranged("height", heights, "_m"), 0.9, 0.95)
        if self.wants("normal") and normals is not None:
            if request.normals == "directx":
                normals = normals ^ np.array([0, 255, 0], np.uint8)
            yield from portion(self._write("normal", normals), 0.95, 1)

    def temperature(self) -> Steps[None]:
        world: Any = yield from portion(make_world(self.settings), 0, 0.1)
        sea_level_c = world.ground.simulation.weather.temperature_c
        steps = temperatures_c(self.settings, sea_level_c, self._relief.heights_m, self._sheets)
        maps = yield from portion(steps, 0.1, 0.7)
        yield from portion(self._write_ranged("temperature", maps, "_c"), 0.7, 1)

    def plates(self) -> Steps[None]:
        world: Any = yield from portion(make_world(self.settings), 0, 0.1)
        ids = yield from portion(plates(world.ground.simulation.crust.plates, self._sheets), 0.1, 0.9)
        numbers = range(self.settings.plates.count)
        colors = [colorsys.hsv_to_rgb(number * _GOLDEN % 1, 0.5, 0.95 - number % 3 / 7) for number in numbers]
        yield from portion(
            self._write("plates", texels.linear_bytes(np.transpose(colors))[ids[..., 0]]), 0.9, 1
        )

    def surface(self) -> Steps[None]:
        names = [name for name in readings.SURFACE_MAPS if self.wants(name)]
        needed = {*names, *["biomes"] * self.wants("biome_chart")}
        steps = readings.surface(self.obj, self.settings, self._sheets, self.request.samples, needed)
        maps = yield from portion(steps, 0, 0.97)
        if "biomes" in maps:
            self._biomes = maps["biomes"][0, ..., 0]
        writing = in_turn([(self._write_surface(name, maps.pop(name)), 1) for name in names])
        yield from portion(writing, 0.97, 1)

    def clouds(self) -> Steps[None]:
        steps = readings.clouds(self.obj, self.settings, self._sheets, self.request.samples)
        yield from portion(self._write("clouds", (yield from portion(steps, 0, 0.97))), 0.97, 1)

    def rings(self) -> Steps[None]:
        strip = yield from portion(readings.rings(self.obj, self.settings, self.request.width), 0, 0.9)
        yield from portion(png.write(self.folder / "rings.png", strip), 0.9, 1)
        inner, outer = (radius / self.settings.body.size for radius in readings.ring_radii(self.settings))
        self._note("rings", {"inner_radius": inner, "outer_radius": outer})

    def charts(self) -> Steps[None]:
        assert self._relief.normals is not None
        heights, normals = self._relief.heights_m[0, ..., 0], self._relief.normals[0]
        ocean = self.settings.ocean
        sea_m, title = ocean.level if ocean.coverage else None, self.obj.name
        places = places_on(heights, sea_m, self.settings.seed)
        if self.wants("relief_chart"):
            chart = yield from portion(charts.relief_chart(title, heights, normals, sea_m, places), 0, 0.4)
            yield from portion(self._write("relief_chart", chart[None]), 0.4, 0.5)
        if self.wants("biome_chart"):
            chart = yield from portion(charts.biome_chart(title, self._biomes, normals, places), 0.5, 0.9)
            yield from portion(self._write("biome_chart", chart[None]), 0.9, 1)

    def sky(self, world: Any) -> Steps[None]:
        light = yield from readings.surroundings(world, self._sheets, self.request.samples)
        # An Environment Texture is seen from within, so its longitudes run the other way.
        self._write_floats("sky", light if self.request.layout == "cube" else light[:, :, ::-1], "RGB")

    def _write_surface(self, name: str, maps: np.ndarray) -> Steps[None]:
        if name == "moisture":
            return (yield from self._write_ranged(name, maps, ""))
        if name == "emission":
            maps, strength = texels.exposed(maps)
            self._note(name, {"strength": strength})
        elif name == "biomes":
            maps = texels.bytes_of(BIOMES.values())[maps[..., 0]]
            self._note(name, BIOMES)
        return (yield from self._write(name, maps))

    def _write(self, name: str, maps: np.ndarray) -> Steps[None]:
        paths = (self.folder / f"{name}{sheet.suffix}.png" for sheet in self._sheets)
        return in_turn([(png.write(path, samples), 1) for path, samples in zip(paths, maps, strict=True)])

    def _write_ranged(self, name: str, maps: np.ndarray, unit: str) -> Steps[None]:
        samples, lowest, highest = texels.ranged(maps)
        self._note(name, {f"lowest{unit}": lowest, f"highest{unit}": highest})
        return self._write(name, samples)

    def _write_floats(self, name: str, maps: np.ndarray, channels: str) -> None:
        for sheet, values in zip(self._sheets, maps, strict=True):
            planes = dict(zip(channels, np.moveaxis(values, -1, 0), strict=True))
            exr.write(self.folder / f"{name}{sheet.suffix}.exr", planes)

    def _note(self, name: str, facts: dict[str, Any]) -> None:
        (self.folder / f"{name}.json").write_text(json.dumps(facts, indent=2) + "\n")
