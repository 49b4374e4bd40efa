"""What a sprite sheet is asked to be."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import PlanetError, SettingError
from ..views import VIEWS
from .declaration import declared_in, shape
from .validation import checked_among

DEFAULT_SIZE, MAX_SHEET_SIDE = 256, 8192


@dataclass(frozen=True)
class Sprites:
    frames: int = shape(16, "Pictures in one turn", low=1, high=1024, soft_high=64)
    size: int = shape(
        0,
        f"Side of each picture. At 0 it is {DEFAULT_SIZE}, or pixel art's own",
        low=0,
        high=4096,
        soft_high=1024,
    )
    columns: int = shape(
        0, "Pictures in a row. At 0 the sheet is about square", low=0, high=1024, soft_high=64
    )
    view: str = shape(
        "orbit",
        "Where the light comes from",
        choices={name: view.description for name, view in VIEWS.items() if view.shows_disc},
    )
    engine: str = shape(
        "cycles", "What renders it", choices={"cycles": "The path tracer", "eevee": "The rasteriser"}
    )
    samples: int = shape(16, "Samples of each pixel. Pixel art takes one", low=1, high=4096, soft_high=128)

    def grid(self, size: int) -> tuple[int, int]:
        """Columns and rows, for pictures of this size."""
        columns = min(self.columns or math.ceil(math.sqrt(self.frames)), self.frames)
        rows = math.ceil(self.frames / columns)
        if max(columns, rows) * size > MAX_SHEET_SIDE:
            raise SettingError(
                f"The sheet would be {columns * size:,} by {rows * size:,} pixels and the limit is "
                f"{MAX_SHEET_SIDE:,} a side; lower frames or size, or change columns"
            )
        return columns, rows


SPRITE_SETTINGS = {setting.key: setting for setting in declared_in(Sprites)}


def sprites_for(path: Path, options: Mapping[str, Any]) -> Sprites:
    """Raises if the file's name or an option is bad."""
    if path.suffix.lower() != ".png":
        raise PlanetError(f"A sprite sheet must end in .png, not {path.name!r}")
    defaults = {key: setting.default for key, setting in SPRITE_SETTINGS.items()}
    sprites = Sprites(**defaults | checked_among(SPRITE_SETTINGS, options))
    if 0 < sprites.size < 4:
        raise SettingError(f"size must be 0 or at least 4, not {sprites.size}")
    sprites.grid(sprites.size)
    return sprites
