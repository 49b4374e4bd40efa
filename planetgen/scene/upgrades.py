"""Brings a planet of an earlier format up to date, once it is asked for something that it lacks.

Until then it stays as it was saved, and every setting of its own format works.
"""

from collections.abc import Iterable

from bpy.types import Object

from ..core.settings.declaration import Setting, is_among
from ..core.settings.schema import DEFAULTS, FORMAT, FORMER, SETTINGS
from . import assembly, live, rebuild
from .parts import SHELLS_GROUP, objects_sharing, part
from .properties import holder_of, is_planet, predates, state_of

_REPLACED = {2: ["ring_material"]}
"""By format, the materials that it builds differently enough for its settings to need them."""


def prepare(obj: Object, source: str, used: Iterable[Setting] = ()) -> None:
    """Make the planet able to be this kind of body, and to hold these settings."""
    if not is_among(source, "solid") or any(predates(obj, setting) for setting in used):
        upgrade(obj)
    if state_of(obj).format == FORMAT:
        assembly.add_family(obj, source)


def upgrade(obj: Object) -> None:
    """What is replaced stays in the file, in case the user has edited it."""
    saved, sharers = state_of(obj).format, list(filter(is_planet, objects_sharing(obj)))
    if saved == FORMAT:
        return
    shells, previewing = part(obj, SHELLS_GROUP), rebuild.is_previewing(obj)
    roles = [role for since, roles in _REPLACED.items() if since > saved for role in roles]
    for block, name in (
        (shells.copy(), shells.name),
        *((part(obj, role), part(obj, role).name) for role in roles),
    ):
        block.name, block.use_fake_user = f"{name} (format {saved})", True
    changed = [
        setting for setting in SETTINGS.values() if predates(obj, setting) and setting.formerly is not None
    ]
    assembly.refill_groups(obj)
    built = DEFAULTS.changed(rebuild.last_built(obj))
    rebuild.show_facts(obj, built, previewing)
    for sharer in sharers:
        state = state_of(sharer)
        state.format = FORMAT
        for role in roles:
            state.parts.remove(state.parts.find(role))
    assembly.add_family(obj, built.terrain.source)
    for setting in changed:
        if setting.is_live:
            live.write(obj, setting, FORMER[setting.key])
        else:
            for sharer in sharers:
                setattr(holder_of(sharer, setting), setting.name, FORMER[setting.key])
