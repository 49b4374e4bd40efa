"""What the API holds in place of a datablock, which undo would free."""

from typing import Any

from bpy.types import ID

from ..core.errors import PlanetError


class Handle:
    def __init__(self, block: ID) -> None:
        self._uid = block.session_uid

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Handle) and other._uid == self._uid

    def __hash__(self) -> int:
        return self._uid

    def _among(self, blocks: Any, noun: str) -> Any:
        found = next((block for block in blocks if block.session_uid == self._uid), None)
        if found is None:
            raise PlanetError(f"This {noun} is no longer in the open file")
        return found


def refuse(block: ID, reason: str) -> None:
    """An empty reason refuses nothing."""
    if reason:
        raise PlanetError(f"{block.name!r} {reason}")
