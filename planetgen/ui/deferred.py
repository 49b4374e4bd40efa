"""Stand-ins for the modules of `machinery`, which load at their first use.

NumPy and the rest would take most of the time of enabling the add-on, at every start of Blender.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any


class _Module:
    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        return getattr(getattr(import_module(".machinery", __package__), self._name), attribute)


if TYPE_CHECKING:
    from .machinery import *  # noqa: F403
else:

    def __getattr__(name: str) -> _Module:
        if name.startswith("_"):
            raise AttributeError(name)
        return _Module(name)
