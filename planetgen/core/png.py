"""PNG bytes for packing maps: Blender would pack the same 16 bits as eight times the data."""

import struct
import zlib

import numpy as np

from .arrays import Floats

_GREY, _RGB = 0, 2
_FILTER_UP = 2


def sample_type(bits: int) -> np.dtype:
    return np.dtype(f">u{bits // 8}")


def quantised(pixels: Floats, bits: int) -> np.ndarray:
    """Values from 0 to 1 as samples of this depth."""
    levels = pixels * np.float32(2**bits - 1)
    levels += np.float32(0.5)
    return np.clip(levels, 0, 2**bits - 1, out=levels).astype(sample_type(bits), order="C")


def encode(samples: np.ndarray) -> bytes:
    """A PNG of (rows, columns, 1 or 3) samples whose rows run bottom to top, as Blender's do.

    Rows are stored as differences but not deflated: that is ten times faster, and a
    compressed .blend squeezes them about as well as deflate would.
    """
    height, width, channels = samples.shape
    lines = samples.reshape(height, -1).view(np.uint8)[::-1]
    filtered = np.empty((height, lines.shape[1] + 1), np.uint8)
    filtered[:, 0] = _FILTER_UP
    filtered[0, 1:] = lines[0]
    np.subtract(lines[1:], lines[:-1], out=filtered[1:, 1:])
    color_type = _GREY if channels == 1 else _RGB
    header = struct.pack(">IIBBBBB", width, height, 8 * samples.itemsize, color_type, 0, 0, 0)
    parts = [b"\x89PNG\r\n\x1a\n"]
    for tag, data in (b"IHDR", header), (b"IDAT", zlib.compress(filtered.data, 0)), (b"IEND", b""):
        checksum = zlib.crc32(data, zlib.crc32(tag))
        parts += [struct.pack(">I", len(data)), tag, data, struct.pack(">I", checksum)]
    return b"".join(parts)


BLANK = encode(np.zeros((1, 1, 3), np.uint8))
"""What a map holds while the planet has no use for it."""
