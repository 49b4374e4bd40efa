"""Brings a planet of an earlier format up to date, once it is asked for something that it lacks.

Until then it stays as it was saved, and every setting of its own format works.
"""

from collections.abc import Iterable

from bpy.types import Object

from ..core.settings.declaration import Setting
from ..core.settings.schema import DEFAULTS, FORMAT, SETTINGS, changed_since
from ..core.settings.sections.terrain import family_of
from ..shading.materials import RECIPES, SURFACES
from ..shading.retrofits import retrofit
from . import assembly, detail, detail_parts, facts, live, staleness, star_lamp
from .detail_parts import LAND_MATERIAL
from .parts import SHELLS_GROUP, keep, part, parts_of, planets_sharing
from .properties import holder_of, predates, state_of
from .wiring import wiring

_REPLACED = {2: ["ring_material"], 4: ["star_material", LAND_MATERIAL], 5: [LAND_MATERIAL]}
"""By format, the materials that it has mended, or builds differently enough for its settings to need them."""
_CLOUDS, _CLOUD_SHEETS = "cloud_material", ("cloud_layer 4", "cloud_layer 5")
"""These look like today's clouds, and lack only the heaps. Earlier ones look different, and so they stay."""


def make_room(obj: Object, settings: Iterable[Setting]) -> None:
    if any(predates(obj, setting) for setting in settings):
        upgrade(obj)


def prepare_family(obj: Object, source: str) -> None:
    if SURFACES[family_of(source)] not in state_of(obj).parts:
        upgrade(obj)
    if state_of(obj).format == FORMAT:
        assembly.add_family(obj, source)
    else:
        star_lamp.switch_lamp(obj, source == "star")


def prepare_detail(obj: Object) -> None:
    if LAND_MATERIAL not in state_of(obj).parts:
        upgrade(obj)


def has_outdated_ground(obj: Object) -> bool:
    state = state_of(obj)
    mended = (since for since, roles in _REPLACED.items() if LAND_MATERIAL in roles)
    return LAND_MATERIAL in state.parts and state.format < max(mended)


def upgrade(obj: Object) -> None:
    """The planet keeps hold of what is replaced, in case the user has edited it."""
    saved, sharers = state_of(obj).format, planets_sharing(obj)
    if saved == FORMAT:
        return
    built, previewing = DEFAULTS.changed(staleness.last_built(obj)), staleness.is_previewing(obj)
    roles = _outdated_materials(obj)
    earlier = {role: part(obj, role) for role in roles} | {SHELLS_GROUP: part(obj, SHELLS_GROUP).copy()}
    for role, block in earlier.items():
        block.name = f"{part(obj, role).name} (format {saved})"
        keep(obj, f"{role} {saved}", block)
    assembly.refill_groups(obj)
    _retrofit_groups(obj, saved)
    facts.show_facts(obj, built, previewing)
    for state in map(state_of, sharers):
        state.format = FORMAT
        for role in roles:
            state.parts.remove(state.parts.find(role))
    if _CLOUDS in roles:
        assembly.add_materials(obj, {_CLOUDS: RECIPES[_CLOUDS]})
    assembly.add_family(obj, built.terrain.source)
    if LAND_MATERIAL in roles:
        detail_parts.add_materials(obj)
    detail_parts.update_takeovers(obj)
    detailed = list(filter(detail_parts.land_of, sharers))
    for sharer in detailed:
        detail.ask_again(sharer)
    for role in roles:
        wearers = *sharers, *map(detail_parts.land_of, detailed)
        for slot in (slot for wearer in wearers for slot in wearer.material_slots):
            if slot.material == earlier[role]:
                slot.material = part(obj, role)
    for key, value in changed_since(saved).items():
        setting = SETTINGS[key]
        if setting.is_live:
            live.write(obj, setting, value)
        else:
            for sharer in sharers:
                setattr(holder_of(sharer, setting), setting.name, value)


def _outdated_materials(obj: Object) -> list[str]:
    state = state_of(obj)
    roles = [role for since, roles in _REPLACED.items() if since > state.format for role in roles]
    if state.format < 6 and any(sheet in state.parts for sheet in _CLOUD_SHEETS):
        roles.append(_CLOUDS)
    return [role for role in dict.fromkeys(roles) if role in state.parts]


def _retrofit_groups(obj: Object, saved_format: int) -> None:
    with wiring(obj) as planet:
        for role, block in parts_of(obj).items():
            retrofit(planet, role.partition(" ")[0], block, saved_format)
