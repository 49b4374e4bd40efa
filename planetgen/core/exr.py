"""Plain OpenEXR files of 32-bit floats. Blender's images have four channels and no passes to read."""

import struct
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from .arrays import Floats

_MAGIC = struct.pack("<II", 20000630, 2)
_CHANNEL = struct.pack("<iiii", 2, 0, 1, 1)  # floats, at every pixel
_ROW_HEAD = 2  # words: the row's number and its length


def write(path: Path, channels: Mapping[str, Floats]) -> None:
    """Named (rows, columns) arrays, whose rows run bottom to top."""
    names = sorted(channels)
    height, width = channels[names[0]].shape
    window = struct.pack("<iiii", 0, 0, width - 1, height - 1)
    attributes = {
        "channels\0chlist": b"".join(name.encode() + b"\0" + _CHANNEL for name in names) + b"\0",
        "compression\0compression": b"\0",
        "dataWindow\0box2i": window,
        "displayWindow\0box2i": window,
        "lineOrder\0lineOrder": b"\0",
        "pixelAspectRatio\0float": struct.pack("<f", 1),
        "screenWindowCenter\0v2f": struct.pack("<ff", 0, 0),
        "screenWindowWidth\0float": struct.pack("<f", 1),
    }
    fields = (f"{key}\0".encode() + struct.pack("<i", len(data)) + data for key, data in attributes.items())
    header, length = _MAGIC + b"".join(fields) + b"\0", 4 * width * len(names)
    offsets = len(header) + 8 * height + (length + 4 * _ROW_HEAD) * np.arange(height, dtype="<i8")
    with path.open("wb") as file:
        file.write(header + offsets.tobytes())
        for row in range(height):
            file.write(struct.pack("<ii", row, length))
            file.writelines(channels[name][-1 - row].astype("<f4").tobytes() for name in names)


def read(path: Path) -> dict[str, Floats]:
    """The channels of a file like those of `write`: one part, and no compression."""
    data, at, attributes = path.read_bytes(), len(_MAGIC), {}
    while data[at]:
        name, kind, _ = data[at : at + 512].split(b"\0", 2)
        at += len(name) + len(kind) + 6
        (size,) = struct.unpack_from("<i", data, at - 4)
        attributes[name], at = data[at : at + size], at + size
    names = [entry[:-1].decode() for entry in attributes[b"channels"].split(_CHANNEL)[:-1]]
    height = struct.unpack("<iiii", attributes[b"dataWindow"])[3] + 1
    rows = np.frombuffer(data, "<f4", offset=at + 1 + 8 * height).reshape(height, -1)[::-1, _ROW_HEAD:]
    return dict(zip(names, np.split(rows, len(names), axis=1), strict=True))
