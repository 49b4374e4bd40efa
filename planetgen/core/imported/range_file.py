"""The JSON file beside a height map, which gives the metres of its black and its white."""

import json
from pathlib import Path

from ..errors import SettingError

_KEYS = ("lowest_m", "highest_m")


def range_beside(image: Path) -> tuple[float, float] | None:
    file = next(filter(Path.is_file, map(image.with_suffix, (".json", ".JSON"))), None)
    if not (image.is_absolute() and file):
        return None
    try:
        found = json.loads(file.read_bytes().lower())
        if not any(key in found for key in _KEYS):
            return None  # map editors leave files of their own under the image's name
        lowest, highest = (float(found[key]) for key in _KEYS)
        if -1e7 < lowest <= highest < 1e7:
            return lowest, highest
    except (OSError, ValueError, KeyError, TypeError):
        pass
    raise SettingError(
        f'terrain.image: {str(file)!r} must be JSON such as {{"lowest_m": -4000, "highest_m": 8000}}'
    )
