"""The numbers that materials and shells need, and that follow from shape settings."""

import math
from typing import Any

from bpy.types import Object

from ..core.arrays import random_stream
from ..core.cloud_maps import STORM_MAP
from ..core.maps import HEIGHT_MAP
from ..core.settings.schema import SETTINGS, Settings
from ..shading.settings_group import PREVIEWING
from .parts import SETTINGS_GROUP, SHELLS_GROUP, part

MAP_FACTS = ("map_resolution", "lowest", "highest", "band_rows")
"""The height map holds these as properties."""


def show_facts(obj: Object, settings: Settings, previewing: bool) -> None:
    cloud_rows, shown = part(obj, STORM_MAP).get("rows", 0), settings.in_effect
    facts = {fact: part(obj, HEIGHT_MAP).get(fact, 0) for fact in MAP_FACTS} | {
        "size": settings.body.size,
        "radii_per_metre": shown.body.radii_per_metre,
        "has_sea": shown.ocean.coverage > 0,
        "has_clouds": cloud_rows > 0 and SETTINGS["clouds.coverage"].applies_to(settings.terrain.source),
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


def write_facts(obj: Object, facts: dict[str, Any]) -> None:
    for role in SETTINGS_GROUP, SHELLS_GROUP:
        group = part(obj, role)
        for name, value in facts.items():
            outputs = group.nodes[name].outputs if name in group.nodes else None
            if outputs and not math.isclose(outputs[0].default_value, value, rel_tol=2e-7):
                # As a driver does it: a plain write would check every material that uses the group.
                outputs.foreach_set("default_value", [value])
                group.update_tag()
