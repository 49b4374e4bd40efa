"""Computes the parts of a planet that are out of date, in slices and away from Blender."""

from dataclasses import dataclass

from .arrays import Floats
from .cloud_maps import CloudMaps, cloud_maps
from .fluid_maps import fluid_maps
from .ground.refine import Refined, refine
from .ground.request import Request
from .maps import TerrainMaps, terrain_maps
from .ring_map import ring_png
from .settings.schema import SETTINGS, Settings, require_affordable
from .settings.sections.style import REALISTIC
from .sphere.topology import Topology, connect
from .steps import Steps, portion
from .surface import height_resolution, vertex_positions
from .world.globe import Globe
from .world.terrain import World, make_world


@dataclass(frozen=True)
class Needs:
    topology: bool = True
    positions: bool = True
    maps: bool = True
    rings: bool = True
    clouds: bool = False
    detail: Request | None = None


@dataclass
class Build:
    """What was computed for these settings. Parts that were not needed are None."""

    settings: Settings
    topology: Topology | None = None
    positions: Floats | None = None
    maps: TerrainMaps | None = None
    rings: bytes | None = None
    clouds: CloudMaps | None = None
    detail: Refined | None = None


def can_have_clouds(settings: Settings) -> bool:
    """Whether a cover would call for cloud maps. A style draws its own."""
    is_realistic = settings.style.mode == REALISTIC
    return is_realistic and SETTINGS["clouds.coverage"].applies_to(settings.terrain.source)


def compute_whole(settings: Settings) -> Steps[Build]:
    """For a new planet."""
    return compute(settings, Needs(clouds=can_have_clouds(settings) and settings.clouds.coverage > 0))


def compute(settings: Settings, needs: Needs, draft: bool = False) -> Steps[Build]:
    require_affordable(settings)
    build = Build(settings, rings=ring_png(settings) if needs.rings else None)
    if not (needs.maps or needs.positions or needs.clouds or needs.detail):
        return build
    share = 1 if not needs.detail else 0.35 if needs.maps else 0.05
    world = yield from portion(make_world(settings, draft), 0, 0.15 * share)
    yield from portion(_add_body(build, world, needs), 0, share)
    if needs.detail:
        assert isinstance(world, World)
        build.detail = yield from portion(refine(world, needs.detail), share, 1)
    return build


def _add_body(build: Build, world: Globe, needs: Needs) -> Steps[None]:
    settings = build.settings
    yield 0.15
    heights, map_resolution = None, settings.in_effect.maps.resolution
    if needs.maps and isinstance(world, World):
        heights = yield from portion(world.height_steps(map_resolution), 0.15, 0.4)
        build.maps = yield from portion(terrain_maps(world, heights), 0.4, 0.65)
    elif needs.maps:
        build.maps = yield from portion(fluid_maps(world), 0.15, 0.8)
    if needs.clouds and isinstance(world, World):
        build.clouds = yield from portion(cloud_maps(world), 0.65, 0.8)
    if needs.positions:
        resolution = height_resolution(settings)
        if heights is None or resolution != map_resolution:
            heights = yield from portion(world.height_steps(resolution), 0.8, 0.9)
        build.positions = yield from portion(vertex_positions(world.settings, heights), 0.9, 0.95)
    if needs.topology:
        build.topology = yield from portion(
            connect(settings.mesh.topology, settings.mesh.resolution), 0.95, 1
        )
