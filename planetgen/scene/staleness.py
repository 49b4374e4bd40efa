"""Which parts of a planet differ from its settings, and whether they may be rebuilt."""

from itertools import chain
from typing import Any

from bpy.types import Object

from ..core.build import Needs
from ..core.errors import EditedMeshError, PlanetError
from ..core.fluid_maps import FLUID_MAPS
from ..core.maps import TERRAIN_MAPS
from ..core.settings.schema import Settings
from ..shading.rings import RING_MAP
from ..shading.settings_group import PREVIEWING
from . import cloud_images, detail, height_image, mesh, stamps
from .parts import SETTINGS_GROUP, SHELLS_GROUP, kept, part
from .properties import state_of

BUILT_IMAGE = "built image"
"""What a planet keeps the height map of its last build as."""


def needs_of(obj: Object, settings: Settings) -> Needs:
    data: Any = obj.data
    positions = not stamps.MESH.matches(data, settings)
    return Needs(
        topology=positions and (not stamps.TOPOLOGY.matches(data, settings) or mesh.is_remodelled(data)),
        positions=positions,
        maps=not all(stamps.MAPS.matches(part(obj, role), settings) for role in surface_maps(obj)),
        rings=not stamps.RINGS.matches(part(obj, RING_MAP), settings),
        clouds=cloud_images.are_needed(obj, settings),
        detail=detail.wanted(obj, settings),
    )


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
        built["terrain.image"] = height_image.held(kept(obj, BUILT_IMAGE), digest)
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


def surface_maps(obj: Object) -> list[str]:
    """The roles of those that the planet has, for each kind of body that it has been."""
    return [role for role in chain(TERRAIN_MAPS, *FLUID_MAPS.values()) if role in state_of(obj).parts]
