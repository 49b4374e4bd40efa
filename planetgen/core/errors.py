"""The errors that users see. Each message is one line."""

from collections.abc import Iterable
from difflib import get_close_matches


class PlanetError(Exception):
    """A request that was refused, and changed nothing."""


class SettingError(PlanetError, ValueError):
    """A bad key, value, preset or preset file."""


class EditedMeshError(PlanetError):
    """A rebuild would discard work that was done by hand on the mesh."""


def unknown(what: str, name: object, valid: Iterable[str]) -> SettingError:
    """The error for a name that does not exist, pointing to the nearest that does."""
    nearest = get_close_matches(str(name).lower()[:200], list(valid), n=1, cutoff=0)[0]
    return SettingError(f"Unknown {what} {name!r}; did you mean {nearest!r}?")
