"""Brings a planet's mesh and maps into line with its settings.

Datablocks are refilled and never replaced. A rebuild can end after its undo step was taken,
and undo cannot cope with datablocks that appear or vanish then.
"""

import math
from dataclasses import replace
from itertools import chain
from typing import Any

from bpy.types import Object

from ..core.arrays import random_stream
from ..core.build import Build, Needs, compute
from ..core.cloud_maps import CLOUD_MAPS, STORM_MAP, CloudMaps
from ..core.errors import EditedMeshError, PlanetError
from ..core.fluid_maps import FLUID_MAPS
from ..core.imported.picture import HeldImage
from ..core.maps import HEIGHT_MAP, TERRAIN_MAPS, TerrainMaps
from ..core.png import BLANK
from ..core.settings.schema import SETTINGS, Settings
from ..core.settings.sections.style import REALISTIC
from ..core.settings.sections.terrain import family_of
from ..core.steps import finish
from ..core.world.globe import Globe
from ..core.world.terrain import SURVEY_RESOLUTION, make_world
from ..shading.rings import RING_MAP
from ..shading.shells import PREVIEWING
from ..shading.styles.looks import surface_role
from . import detail, height_image, images, live, mesh, stamps, styles
from .parts import SETTINGS_GROUP, SHELLS_GROUP, keep, kept, objects_sharing, part
from .properties import is_planet, state_of

_MAP_FACTS = ("map_resolution", "lowest", "highest", "band_rows")
_PREVIEW_RESOLUTION = 64
_BUILT_IMAGE = "built image"
_COVER = SETTINGS["clouds.coverage"]


def world_of(obj: Object, settings: Settings) -> Globe:
    """The world of a planet under these settings. A bare path in them stands for the planet's own image."""
    image = settings.terrain.image
    if image and not isinstance(image, HeldImage):
        settings = settings.changed({"terrain.image": height_image.held(state_of(obj).terrain.image)})
    return finish(make_world(settings))


def needs_of(obj: Object, settings: Settings) -> Needs:
    data: Any = obj.data
    positions = not stamps.MESH.matches(data, settings)
    return Needs(
        topology=positions and (not stamps.TOPOLOGY.matches(data, settings) or mesh.is_remodelled(data)),
        positions=positions,
        maps=not all(stamps.MAPS.matches(part(obj, role), settings) for role in _surface_maps(obj)),
        rings=not stamps.RINGS.matches(part(obj, RING_MAP), settings),
        clouds=_needs_clouds(obj, settings),
        detail=detail.wanted(obj, settings),
    )


def _needs_clouds(obj: Object, settings: Settings) -> bool:
    """A planet with a clear sky does not pay for cloud maps, nor does one whose style draws its own."""
    return _is_cloudy(obj, settings, settings.clouds.coverage) and not all(
        stamps.CLOUDS.matches(part(obj, role), settings) for role in CLOUD_MAPS
    )


def _is_cloudy(obj: Object, settings: Any, coverage: float) -> bool:
    """`settings` may be the object's own properties."""
    can_be = _COVER.applies_to(settings.terrain.source) and settings.style.mode == REALISTIC
    return can_be and (coverage > 0 or live.is_animated(obj, _COVER))


def _surface_maps(obj: Object) -> list[str]:
    """The roles of those that the planet has, for each kind of body that it has been."""
    return [role for role in chain(TERRAIN_MAPS, *FLUID_MAPS.values()) if role in state_of(obj).parts]


def awaits_clouds(obj: Object) -> bool:
    """A quick test of whether the cover has been raised on a planet whose cloud maps are not its own."""
    if not _is_cloudy(obj, state_of(obj), live.read(obj, _COVER)):
        return False
    recorded, built = stamps.recorded_in(part(obj, STORM_MAP)), stamps.recorded_in(part(obj, SETTINGS_GROUP))
    return any(recorded.get(key) != built.get(key) for key in stamps.CLOUDS.keys)


def forgo_clouds(obj: Object) -> None:
    """Lower the cover that called for cloud maps, unless it is animated."""
    if awaits_clouds(obj) and not live.is_animated(obj, _COVER):
        live.write(obj, _COVER, 0.0)


def drop_unused_clouds(obj: Object) -> None:
    """Empty the cloud maps of a planet whose sky is clear."""
    if "rows" in part(obj, STORM_MAP) and not _is_cloudy(obj, state_of(obj), live.read(obj, _COVER)):
        del part(obj, STORM_MAP)["rows"]
        for role in CLOUD_MAPS:
            images.fill(part(obj, role), BLANK)
            stamps.erase(part(obj, role))
        write_facts(obj, {"has_clouds": False, "cloud_rows": 0})


def supply(obj: Object, settings: Settings) -> None:
    """Give the planet, as it was last built, the cloud maps and the detail that it now calls for."""
    built = settings.changed(last_built(obj))
    needs = Needs(False, False, False, False, _needs_clouds(obj, built), detail.wanted(obj, built))
    if needs.clouds or needs.detail:
        _show(obj, finish(compute(built, needs)), is_previewing(obj))


def is_stale(obj: Object, settings: Settings) -> bool:
    groups = (part(obj, role) for role in (SETTINGS_GROUP, SHELLS_GROUP))
    facts_hold = all(stamps.WHOLE.matches(group, settings) for group in groups)
    return not facts_hold or is_previewing(obj) or any(vars(needs_of(obj, settings)).values())


def is_previewing(obj: Object) -> bool:
    return bool(part(obj, SHELLS_GROUP).nodes[PREVIEWING].outputs[0].default_value)


def last_built(obj: Object) -> dict[str, Any]:
    """The shape settings of the last complete build."""
    built = stamps.recorded_in(part(obj, SETTINGS_GROUP))
    if digest := built.get("terrain.image"):
        built["terrain.image"] = height_image.held(kept(obj, _BUILT_IMAGE), digest)
    return built


def require_safe(obj: Object, needs: Needs, discard_edits: bool = False) -> None:
    """Refuse a rebuild that would destroy the user's work on the mesh."""
    data: Any = obj.data
    if needs.positions and data.is_editmode:
        raise PlanetError(f"{obj.name!r} is in Edit Mode; leave it to rebuild the planet")
    if discard_edits or not needs.positions:
        return
    if mesh.is_sculpted(data):
        raise EditedMeshError(f"Rebuilding {obj.name!r} would discard the changes made to its mesh by hand")
    if needs.topology and mesh.has_own_layers(obj):
        raise EditedMeshError(
            f"Rebuilding {obj.name!r} would discard its vertex groups, UV maps and attributes"
        )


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
        for role in _surface_maps(obj):
            stamps.MAPS.write(part(obj, role), settings)
        _dress(obj, settings.style.mode, settings.terrain.family)
    if settings.terrain.image or kept(obj, _BUILT_IMAGE):
        for sharer in filter(is_planet, objects_sharing(obj)):
            keep(sharer, _BUILT_IMAGE, height_image.image_of(settings.terrain.image))  # for Esc and Keep Mesh
    _show(obj, build, previewing=False)


def preview(obj: Object, settings: Settings) -> None:
    """Show the settings coarsely. The mesh is left alone: the modifier stands in for it."""
    needs = needs_of(obj, settings)
    # A sea is levelled on a survey, which the preview then gets for nothing.
    resolution = SURVEY_RESOLUTION if settings.ocean.coverage else _PREVIEW_RESOLUTION
    coarse = settings.changed({"maps.resolution": min(resolution, settings.maps.resolution)})
    # While the ground is being dragged, the clouds wait.
    drafted = replace(
        needs, topology=False, positions=False, clouds=needs.clouds and not needs.maps, detail=None
    )
    build = finish(compute(coarse, drafted, draft=True))
    if build.maps:
        _fill_maps(obj, build.maps)
        for role in _surface_maps(obj):
            stamps.erase(part(obj, role))
    _show(obj, build, previewing=True)
    for role in CLOUD_MAPS if build.clouds else ():
        stamps.erase(part(obj, role))


def snapshot(obj: Object, settings: Settings) -> Build:
    """What a preview overwrites, as a build that puts it back. The planet must be complete."""
    height = part(obj, HEIGHT_MAP)
    resolution, lowest, highest, band_rows = (height.get(fact, 0) for fact in _MAP_FACTS)
    pngs = {role: images.png_of(part(obj, role)) for role in _surface_maps(obj)}
    return Build(
        settings,
        maps=TerrainMaps(resolution, lowest, highest, pngs, band_rows),
        rings=images.png_of(part(obj, RING_MAP)),
        clouds=CloudMaps(
            part(obj, STORM_MAP)["rows"], {role: images.png_of(part(obj, role)) for role in CLOUD_MAPS}
        )
        if stamps.CLOUDS.matches(part(obj, STORM_MAP), settings)
        else None,
    )


def write_facts(obj: Object, facts: dict[str, Any]) -> None:
    """Give the materials and the shells numbers that follow from shape settings."""
    for role in SETTINGS_GROUP, SHELLS_GROUP:
        group = part(obj, role)
        for name, value in facts.items():
            outputs = group.nodes[name].outputs if name in group.nodes else None
            if outputs and not math.isclose(outputs[0].default_value, value, rel_tol=2e-7):
                # As a driver does it: a plain write would check every material that uses the group.
                outputs.foreach_set("default_value", [value])
                group.update_tag()


def _dress(obj: Object, mode: str, family: str) -> None:
    """Put on another style's or family's material and shells. One of the user's own comes back with them."""
    built, wanted = last_built(obj), (mode, family)
    worn = (built["style.mode"], family_of(built["terrain.source"])) if built else (REALISTIC, family)
    sharers: Any = objects_sharing(obj) if worn != wanted else ()
    for sharer in sharers:
        styles.wear_shells(sharer, *wanted)
        for slot in sharer.material_slots[:1]:
            if slot.link == "OBJECT" or sharer == obj:
                is_ours = slot.material == part(obj, surface_role(*worn))
                keep(sharer, _name_of(*worn), None if is_ours else slot.material)
                slot.material = kept(sharer, _name_of(*wanted)) or part(obj, surface_role(*wanted))


def _name_of(mode: str, family: str) -> str:
    return family if mode == REALISTIC else f"{mode} {family}"


def _fill_maps(obj: Object, maps: TerrainMaps) -> None:
    height = part(obj, HEIGHT_MAP)
    for role in _surface_maps(obj):
        images.fill(part(obj, role), maps.pngs.get(role, BLANK))
    for fact, value in zip(
        _MAP_FACTS, (maps.resolution, maps.lowest_m, maps.highest_m, maps.band_rows), strict=True
    ):
        height[fact] = value


def _fill_clouds(obj: Object, clouds: CloudMaps, settings: Settings) -> None:
    part(obj, STORM_MAP)["rows"] = clouds.rows
    for role, png in clouds.pngs.items():
        images.fill(part(obj, role), png)
        stamps.CLOUDS.write(part(obj, role), settings)


def _show(obj: Object, build: Build, previewing: bool) -> None:
    settings = build.settings
    if build.rings:
        images.fill(part(obj, RING_MAP), build.rings)
        stamps.RINGS.write(part(obj, RING_MAP), settings)
    if build.clouds:
        _fill_clouds(obj, build.clouds, settings)
    if build.detail:
        detail.commit(obj, build.detail, settings)
    detail.show(obj, settings)
    show_facts(obj, settings, previewing)
    if not previewing:
        for role in SETTINGS_GROUP, SHELLS_GROUP:
            stamps.WHOLE.write(part(obj, role), settings)


def show_facts(obj: Object, settings: Settings, previewing: bool) -> None:
    cloud_rows, shown = part(obj, STORM_MAP).get("rows", 0), settings.in_effect
    facts = {fact: part(obj, HEIGHT_MAP).get(fact, 0) for fact in _MAP_FACTS} | {
        "size": settings.body.size,
        "radii_per_metre": shown.body.radii_per_metre,
        "has_sea": shown.ocean.coverage > 0,
        "has_clouds": cloud_rows > 0 and _COVER.applies_to(settings.terrain.source),
        "cloud_rows": cloud_rows,
        "is_living": settings.terrain.source == "plates",
        "is_giant": settings.terrain.source == "giant",
        "is_star": settings.terrain.source == "star",
        "crater_layers": settings.craters.layers,
        "flattening": shown.giant.flattening,
        "noise_offset": random_stream(settings.seed, "shader noise").uniform(0, 20),
        PREVIEWING: previewing,
    }
    write_facts(obj, facts)
