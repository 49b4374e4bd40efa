"""PNG bytes for packing and baking maps: Blender would hold the same 16 bits as eight times the data."""

import struct
import zlib
from pathlib import Path

import numpy as np

from .arrays import Floats
from .steps import Steps

_COLOR_TYPES = {1: 0, 3: 2, 4: 6}
_FILTER_UP = 2
_BAND_BYTES = 4_000_000


def sample_type(bits: int) -> np.dtype:
    return np.dtype(f">u{bits // 8}")


def quantised(pixels: Floats, bits: int) -> np.ndarray:
    """Values from 0 to 1 as samples of this depth."""
    levels = pixels * np.float32(2**bits - 1)
    levels += np.float32(0.5)
    return np.clip(levels, 0, 2**bits - 1, out=levels).astype(sample_type(bits), order="C")


def encode(samples: np.ndarray) -> bytes:
    """A PNG of (rows, columns, 1, 3 or 4) samples whose rows run bottom to top, as Blender's do.

    Rows are stored as differences but not deflated: that is ten times faster, and a
    compressed .blend squeezes them about as well as deflate would.
    """
    pixels = zlib.compress(_filtered(samples, 0, len(samples)).data, 0)
    return b"".join([*_opening(samples), *_chunk(b"IDAT", pixels), *_chunk(b"IEND", b"")])


def write(path: Path, samples: np.ndarray) -> Steps[None]:
    """The same as a file, deflated. On differences, runs alone save nearly as much as a full search."""
    deflate, step = zlib.compressobj(1, strategy=zlib.Z_RLE), _BAND_BYTES // samples[0].nbytes + 1
    with path.open("wb") as file:
        file.writelines(_opening(samples))
        for start in range(0, len(samples), step):
            yield start / len(samples)
            file.writelines(_chunk(b"IDAT", deflate.compress(_filtered(samples, start, start + step).data)))
        file.writelines([*_chunk(b"IDAT", deflate.flush()), *_chunk(b"IEND", b"")])


def _filtered(samples: np.ndarray, start: int, end: int) -> np.ndarray:
    """These rows, counted from the top, as their differences from the row above."""
    lines = samples.reshape(len(samples), -1).view(np.uint8)[::-1]
    above, lines = lines[start - 1] if start else 0, lines[start:end]
    filtered = np.empty((len(lines), lines.shape[1] + 1), np.uint8)
    filtered[:, 0] = _FILTER_UP
    filtered[0, 1:] = lines[0] - above
    np.subtract(lines[1:], lines[:-1], out=filtered[1:, 1:])
    return filtered


def _opening(samples: np.ndarray) -> list[bytes]:
    height, width, channels = samples.shape
    header = struct.pack(">IIBBBBB", width, height, 8 * samples.itemsize, _COLOR_TYPES[channels], 0, 0, 0)
    return [b"\x89PNG\r\n\x1a\n", *_chunk(b"IHDR", header)]


def _chunk(tag: bytes, data: bytes) -> list[bytes]:
    return [struct.pack(">I", len(data)), tag, data, struct.pack(">I", zlib.crc32(data, zlib.crc32(tag)))]


BLANK = encode(np.zeros((1, 1, 3), np.uint8))
"""What a map holds while the planet has no use for it."""
