"""All of a planet's settings, as one checked and immutable value."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache, partial
from operator import attrgetter
from typing import Any

from ..errors import SettingError
from .declaration import Section, Setting, declared_in, shape
from .sections.atmosphere import Atmosphere
from .sections.aurora import Aurora
from .sections.biomes import Biomes
from .sections.body import Body
from .sections.calderas import Calderas
from .sections.cells import Cells
from .sections.climate import Climate
from .sections.clouds import Clouds
from .sections.continents import Continents
from .sections.cracks import Cracks
from .sections.craters import Craters
from .sections.detail import Detail
from .sections.erosion import Erosion
from .sections.figure import Figure
from .sections.giant import Giant
from .sections.ground import Ground
from .sections.ice import Ice
from .sections.land import Land
from .sections.landforms import Landforms
from .sections.lava import Lava
from .sections.maps import Maps
from .sections.maria import Maria
from .sections.mesh import Mesh
from .sections.mountains import Mountains
from .sections.night import Night
from .sections.ocean import Ocean
from .sections.own_maps import OwnMaps
from .sections.plates import Plates
from .sections.rings import Rings
from .sections.star import Star
from .sections.style import REALISTIC, Style
from .sections.terrain import Terrain, family_of
from .validation import checked_among, former_value, setting_among

FORMAT = 7
"""Stamped on planets and TOML files. Raise it, with a migration, when settings or node groups change."""

MAX_CRATER_LAYERS = 40

_NEUTRAL = {
    "body.exaggeration": 1.0,
    "ocean.coverage": 0.0,
    "ocean.level": 0.0,
    "clouds.coverage": 0.0,
    "atmosphere.density": 0.0,
    "giant.flattening": 0.0,
}
_getter = cache(attrgetter)


@dataclass(frozen=True, kw_only=True)
class Settings:
    seed: int = shape(0, "Each seed is a different planet", low=0, high=2**31 - 1, headline="Seed")
    terrain: Terrain
    own_maps: OwnMaps
    giant: Giant
    star: Star
    ocean: Ocean
    plates: Plates
    erosion: Erosion
    climate: Climate
    biomes: Biomes
    night: Night
    continents: Continents
    mountains: Mountains
    craters: Craters
    maria: Maria
    cracks: Cracks
    calderas: Calderas
    figure: Figure
    cells: Cells
    landforms: Landforms
    land: Land
    detail: Detail
    ground: Ground
    ice: Ice
    lava: Lava
    atmosphere: Atmosphere
    clouds: Clouds
    aurora: Aurora
    rings: Rings
    style: Style
    body: Body
    mesh: Mesh
    maps: Maps

    def __getitem__(self, key: str) -> Any:
        return _getter(key)(self)

    def as_dict(self) -> dict[str, Any]:
        return {key: self[key] for key in SETTINGS}

    @property
    def shape(self) -> dict[str, Any]:
        """Those that change what NumPy computes."""
        return {key: self[key] for key, setting in SETTINGS.items() if not setting.is_live}

    @property
    def in_effect(self) -> "Settings":
        """Without the relief, sea, clouds and air that this body cannot have, or detail its style omits."""
        idle = {
            key: value for key, value in _NEUTRAL.items() if not SETTINGS[key].applies_to(self.terrain.source)
        }
        if self.style.mode != REALISTIC:
            idle["maps.resolution"] = min(self.maps.resolution, self.style.detail)
        return _assembled(self.as_dict() | idle)

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """These settings with some replaced; raises SettingError if any is bad."""
        return _assembled(self.as_dict() | checked(changes))


SETTINGS: dict[str, Setting] = {setting.key: setting for setting in declared_in(Settings)}
SECTIONS: dict[str, type[Section]] = {
    member.name: member.type
    for member in fields(Settings)
    if isinstance(member.type, type) and issubclass(member.type, Section)
}


setting_named = partial(setting_among, SETTINGS)
checked = partial(checked_among, SETTINGS)


@cache
def idle_for(family: str) -> frozenset[str]:
    """The keys that do nothing to a family of body."""
    sources = [source for source in SETTINGS["terrain.source"].choices if family_of(source) == family]
    return frozenset(key for key, setting in SETTINGS.items() if not any(map(setting.applies_to, sources)))


def _assembled(values: Mapping[str, Any]) -> Settings:
    sections: dict[str, Any] = {
        name: section(**{member.name: values[f"{name}.{member.name}"] for member in fields(section)})
        for name, section in SECTIONS.items()
    }
    return Settings(seed=values["seed"], **sections)


def require_affordable(settings: Settings) -> None:
    """Refuse a combination whose values are each in range, but which would take minutes."""
    layers = settings.craters.layers
    if settings.terrain.family == "solid" and layers > MAX_CRATER_LAYERS:
        raise SettingError(
            f"Craters would cover the surface {layers:,.0f} times and the limit is "
            f"{MAX_CRATER_LAYERS}; lower craters.count or craters.smallest, or place smaller craters"
        )


DEFAULTS = _assembled(checked({key: setting.default for key, setting in SETTINGS.items()}))


def changed_since(saved_format: int) -> dict[str, Any]:
    """The later settings whose defaults would change the look of this format, with their former values."""
    return {
        key: former_value(setting)
        for key, setting in SETTINGS.items()
        if setting.since > saved_format and former_value(setting) != DEFAULTS[key]
    }
