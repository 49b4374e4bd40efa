"""Brings a planet's mesh and maps into line with its settings.

Datablocks are refilled and never replaced. A rebuild can end after its undo step was taken,
and undo cannot cope with datablocks that appear or vanish then.
"""

from dataclasses import replace
from typing import Any

from bpy.types import Object

from ..core.build import Build, Needs, compute
from ..core.cloud_maps import CLOUD_MAPS
from ..core.imported.picture import HeldImage
from ..core.maps import HEIGHT_MAP, TerrainMaps
from ..core.png import BLANK
from ..core.settings.schema import Settings
from ..core.settings.sections.style import REALISTIC
from ..core.settings.sections.terrain import family_of
from ..core.steps import finish
from ..core.world.globe import Globe
from ..core.world.terrain import SURVEY_RESOLUTION, make_world
from ..shading.rings import RING_MAP
from . import cloud_images, detail, height_image, images, mesh, stamps, styles
from .facts import MAP_FACTS, show_facts
from .parts import SETTINGS_GROUP, SHELLS_GROUP, keep, kept, part, planets_sharing
from .properties import state_of
from .staleness import BUILT_IMAGE, is_previewing, last_built, needs_of, surface_maps

_PREVIEW_RESOLUTION = 64


def world_of(obj: Object, settings: Settings) -> Globe:
    """The world of a planet under these settings. A bare path in them stands for the planet's own image."""
    image = settings.terrain.image
    if image and not isinstance(image, HeldImage):
        settings = settings.changed({"terrain.image": height_image.held(state_of(obj).terrain.image)})
    return finish(make_world(settings))


def supply(obj: Object, settings: Settings) -> None:
    """Give the planet, as it was last built, the cloud maps and the detail that it now calls for."""
    built = settings.changed(last_built(obj))
    needs = Needs(False, False, False, False, cloud_images.are_needed(obj, built), detail.wanted(obj, built))
    if needs.clouds or needs.detail:
        _show(obj, finish(compute(built, needs)), is_previewing(obj))


def commit(obj: Object, build: Build) -> None:
    """Put a finished build into the planet, all at once."""
    settings = build.settings
    data: Any = obj.data
    if build.positions is not None:
        obj.shape_key_clear()
        if build.topology:
            mesh.write_topology(obj, build.topology)
        mesh.write_positions(data, build.positions)
        stamps.MESH.write(data, settings)
    if build.maps:
        _fill_maps(obj, build.maps)
        for role in surface_maps(obj):
            stamps.MAPS.write(part(obj, role), settings)
        built, wanted = last_built(obj), (settings.style.mode, settings.terrain.family)
        worn = (built["style.mode"], family_of(built["terrain.source"])) if built else (REALISTIC, wanted[1])
        styles.dress(obj, worn, wanted)
    if settings.terrain.image or kept(obj, BUILT_IMAGE):
        for sharer in planets_sharing(obj):
            keep(sharer, BUILT_IMAGE, height_image.image_of(settings.terrain.image))  # for Esc and Keep Mesh
    _show(obj, build, previewing=False)


def preview(obj: Object, settings: Settings) -> None:
    """Show the settings coarsely. The mesh is left alone: the modifier stands in for it."""
    needs = needs_of(obj, settings)
    # A sea is levelled on a survey, which the preview then gets for nothing.
    resolution = SURVEY_RESOLUTION if settings.ocean.coverage else _PREVIEW_RESOLUTION
    coarse = settings.changed({"maps.resolution": min(resolution, settings.maps.resolution)})
    # While the ground is being dragged, the clouds wait.
    clouds, rings = needs.clouds and not needs.maps, needs.rings and settings.rings.enabled
    drafted = replace(needs, topology=False, positions=False, clouds=clouds, rings=rings, detail=None)
    build = finish(compute(coarse, drafted, draft=True))
    if build.maps:
        _fill_maps(obj, build.maps)
        for role in surface_maps(obj):
            stamps.erase(part(obj, role))
    _show(obj, build, previewing=True)
    for role in CLOUD_MAPS if build.clouds else ():
        stamps.erase(part(obj, role))


def snapshot(obj: Object, settings: Settings) -> Build:
    """What a preview overwrites, as a build that puts it back. The planet must be complete."""
    height = part(obj, HEIGHT_MAP)
    resolution, lowest, highest, band_rows = (height.get(fact, 0) for fact in MAP_FACTS)
    pngs = {role: images.png_of(part(obj, role)) for role in surface_maps(obj)}
    return Build(
        settings,
        maps=TerrainMaps(resolution, lowest, highest, pngs, band_rows),
        rings=images.png_of(part(obj, RING_MAP)),
        clouds=cloud_images.snapshot(obj, settings),
    )


def _fill_maps(obj: Object, maps: TerrainMaps) -> None:
    height = part(obj, HEIGHT_MAP)
    for role in surface_maps(obj):
        images.fill(part(obj, role), maps.pngs.get(role, BLANK))
    for fact, value in zip(
        MAP_FACTS, (maps.resolution, maps.lowest_m, maps.highest_m, maps.band_rows), strict=True
    ):
        height[fact] = value


def _show(obj: Object, build: Build, previewing: bool) -> None:
    settings = build.settings
    if build.rings:
        images.fill(part(obj, RING_MAP), build.rings)
        stamps.RINGS.write(part(obj, RING_MAP), settings)
    if build.clouds:
        cloud_images.fill(obj, build.clouds, settings)
    if build.detail:
        detail.commit(obj, build.detail, settings)
    detail.show(obj, settings)
    show_facts(obj, settings, previewing)
    if not previewing:
        for role in SETTINGS_GROUP, SHELLS_GROUP:
            stamps.WHOLE.write(part(obj, role), settings)
