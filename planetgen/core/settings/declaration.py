"""How a setting is declared. Its property, panel row, validation and docs all derive from this."""

from dataclasses import dataclass, field, fields
from enum import Enum
from functools import cached_property
from typing import Any, ClassVar, Literal, NewType, TypeAlias, TypedDict, Unpack

Triple: TypeAlias = tuple[float, float, float]
Color = NewType("Color", Triple)
"""Scene-linear red, green and blue."""
Offset = NewType("Offset", Triple)
Gradient = NewType("Gradient", tuple[tuple[float, Color], ...])
ImagePath = NewType("ImagePath", str)
Rows = NewType("Rows", tuple[tuple[float, ...], ...])
"""A list of at most `high` things, each the numbers that its `row` declares."""
Paint: TypeAlias = Literal[
    "ground", "accent", "plants", "grass", "water", "sky", "frost", "dust", "fire", "light"
]


class Kind(Enum):
    """What a setting holds, by the annotation that declares it."""

    INTEGER = int
    NUMBER = float
    SWITCH = bool
    CHOICE = str
    COLOR = Color
    OFFSET = Offset
    GRADIENT = Gradient
    IMAGE = ImagePath
    LIST = Rows


_WIDER_KINDS = {
    "noise": ("solid", "planet"),
    "plates": ("solid", "planet"),
    "giant": ("planet",),
    "star": (),
}


def is_among(source: str, kind: str) -> bool:
    """Whether a `terrain.source` is of a kind: itself, "solid", "planet", or "" for any body."""
    return kind in ("", source, *_WIDER_KINDS[source])


class Options(TypedDict, total=False):
    low: float
    high: float
    soft_high: float
    unit: str
    choices: dict[str, str]
    label: str
    headline: str
    moves_shells: bool
    only_for: str
    styled_for: str
    needs: str
    also_with: str
    styles: tuple[str, ...]
    since: int
    formerly: object
    row: type
    spread: float
    shift: float
    paint: Paint


@dataclass(frozen=True, eq=False)
class Setting:
    key: str
    kind: Kind
    default: Any
    description: str
    is_live: bool
    label: str
    low: float = 0
    high: float = 1
    soft_high: float | None = None
    """Where dragging the slider stops; larger values can be typed."""
    unit: str = ""
    choices: dict[str, str] = field(default_factory=dict)
    """Values and their tooltips. Saved files hold the position, so only ever append."""
    headline: str = ""
    """Its label at the top of the sidebar, if it is one of the few shown there."""
    moves_shells: bool = False
    """A live setting that changes the geometry of the sea, air or rings."""
    only_for: str = ""
    """The kind of body that it does anything to."""
    styled_for: str = ""
    """The same in toon and pixel, if that is narrower."""
    needs: str = ""
    """The key of an image without which it does nothing."""
    also_with: str = ""
    """The key of an image with which it works on any body."""
    styles: tuple[str, ...] = ()
    """The values of `style.mode` that it does anything in, if not all."""
    since: int = 1
    """The format that brought it. A planet of an earlier one must be upgraded to use it."""
    formerly: object = None
    """Its value in those earlier formats, if that is not its default."""
    row: type | None = None
    """For a list, the dataclass that declares the numbers of one entry."""
    spread: float = 0
    """How far randomising scales a number, in multiples of the variation. At 0 it is left alone."""
    shift: float = 0
    """In place of that, what a variation of 1 may add or take away."""
    paint: Paint | None = None
    """A colour's part in a random palette. Without one it is left alone."""

    @cached_property
    def columns(self) -> list["Setting"]:
        return declared_in(self.row) if self.row else []

    @property
    def section(self) -> str:
        return self.key.rpartition(".")[0]

    @property
    def name(self) -> str:
        return self.key.rpartition(".")[2]

    def applies_to(self, source: str) -> bool:
        return is_among(source, self.only_for)

    def shows_in(self, mode: str) -> bool:
        return not self.styles or mode in self.styles

    def with_unit(self, label: str) -> str:
        return f"{label} ({self.unit})" if self.unit else label


def shape(default: object, description: str, **options: Unpack[Options]) -> Any:
    """A setting that changes what NumPy computes. It cannot be keyed."""
    return field(metadata={"default": default, "description": description, "is_live": False, **options})


def live(default: object, description: str, **options: Unpack[Options]) -> Any:
    """A setting that changes only shading or the shells. It needs no rebuild and can be keyed."""
    return field(metadata={"default": default, "description": description, "is_live": True, **options})


@dataclass(frozen=True)
class Section:
    """A frozen dataclass of settings. Its docstring introduces it in the reference."""

    panel: ClassVar[str]
    """The sub-panel that shows it. Sections may share one."""
    only_for: ClassVar[str] = ""
    styles: ClassVar[tuple[str, ...]] = ()
    since: ClassVar[int] = 1
    spread: ClassVar[float] = 0


def declared_in(holder: type, prefix: str = "") -> list[Setting]:
    """The settings that a dataclass declares, those of its sections included."""
    found: list[Setting] = []
    for member in fields(holder):
        annotation: Any = member.type
        if member.metadata:
            inherited = {
                name: getattr(holder, name)
                for name in ("only_for", "styles", "since", "spread")
                if hasattr(holder, name)
            }
            options = {"label": member.name.replace("_", " ").title(), **inherited, **member.metadata}
            found.append(Setting(key=prefix + member.name, kind=Kind(annotation), **options))
        else:
            found += declared_in(annotation, f"{member.name}.")
    return found
