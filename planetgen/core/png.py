"""PNG bytes for packing maps: Blender would pack the same 16 bits as eight times the data."""

import struct
import zlib

import numpy as np

from .arrays import Floats

_GREY, _RGB = 0, 2
_FILTER_UP = 2


def scanlines(pixels: Floats, bits: int) -> np.ndarray:
    """Rows of values from 0 to 1, grey or RGB, as the bytes of `bits`-deep samples."""
    levels = pixels * np.float32(2**bits - 1)
    levels += np.float32(0.5)
    np.clip(levels, 0, 2**bits - 1, out=levels)
    return levels.astype(f">u{bits // 8}", order="C").reshape(len(pixels), -1).view(np.uint8)


def encode(lines: np.ndarray, width: int, bits: int) -> bytes:
    """A PNG of scanlines that run bottom to top, as Blender's do.

    Rows are stored as differences but not deflated: that is ten times faster, and a
    compressed .blend squeezes them as well as deflate would.
    """
    lines = lines[::-1]
    filtered = np.empty((len(lines), lines.shape[1] + 1), np.uint8)
    filtered[:, 0] = _FILTER_UP
    filtered[0, 1:] = lines[0]
    np.subtract(lines[1:], lines[:-1], out=filtered[1:, 1:])
    color_type = _GREY if lines.shape[1] == width * bits // 8 else _RGB
    header = struct.pack(">IIBBBBB", width, len(lines), bits, color_type, 0, 0, 0)
    parts = [b"\x89PNG\r\n\x1a\n"]
    for tag, data in (b"IHDR", header), (b"IDAT", zlib.compress(filtered.data, 0)), (b"IEND", b""):
        checksum = zlib.crc32(data, zlib.crc32(tag))
        parts += [struct.pack(">I", len(data)), tag, data, struct.pack(">I", checksum)]
    return b"".join(parts)


def encode_pixels(pixels: Floats, bits: int) -> bytes:
    """A PNG of a whole image at once."""
    return encode(scanlines(pixels, bits), pixels.shape[1], bits)
