"""The shader nodes that NumPy can run, in the modes that it can run them.

A number is a term, a vector or a colour is three, and a shader is one for each of `PASSES`.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from ..core.arrays import Floats
from ..core.baking import shader_maths as maths
from ..core.baking import shader_noise
from ..core.baking.formula import Number, Term, applied
from ..core.baking.shader_maths import Table, Triple
from ..core.srgb import linear_of
from ..shading.terrain import REST_POSITION
from .bands import COMBINED, DIFFUSE, EMISSION, GLOSSY, NORMAL, channels_of

Tables: TypeAlias = Callable[[Any, bool], Table]
"""`table_of`, with a memory."""

UP, POSITION = (Term(), Term(), Term()), (Term(), Term(), Term())
"""The variables: toward the eye, and the shaded point. The object stands unmoved at the origin."""

_ALPHA = f"{COMBINED}.A"
PASSES = [_ALPHA, *(channel for name in (DIFFUSE, GLOSSY, EMISSION, NORMAL) for channel in channels_of(name))]
MEAN = (1 / 3,) * 3

_AXES = {"X_AXIS": (1, 0, 0), "Y_AXIS": (0, 1, 0), "Z_AXIS": (0, 0, 1)}
_REFLECTED = {"BSDF_DIFFUSE": DIFFUSE, "BSDF_GLOSSY": GLOSSY}
_RAMP_STEPS = 256
_MOST_TEXELS = 2**25  # of an image; as floats, a larger one would take gigabytes


def outputs_of(node: Any, inputs: list[Any], tables: Tables) -> Sequence[Any]:
    """The first outputs, as far as they are known."""
    if node.type in {"TEX_IMAGE", "TEX_ENVIRONMENT"}:
        return _texture(node, inputs[0], tables)
    return (
        _geometry(node, inputs) or _arithmetic(node, inputs) or _noise(node, inputs) or _shader(node, inputs)
    )


def table_of(image: Any, decodes: bool) -> Table:
    width, height = image.size

    def planes() -> Floats:
        pixels = np.empty((height * width, 4), np.float32)
        image.pixels.foreach_get(pixels.ravel())
        colors = pixels[:, :3].T.copy()
        return linear_of(colors) if decodes else colors

    return Table(width, height, planes)


def _geometry(node: Any, inputs: list[Any]) -> Any:
    match node.type:
        case "VECT_TRANSFORM" if "CAMERA" not in (node.convert_from, node.convert_to):
            return [maths.normalised(inputs[0])] if node.vector_type == "NORMAL" else inputs
        case "NEW_GEOMETRY" | "TEX_COORD" if not getattr(node, "object", None):
            known = {"Position": POSITION, "Object": POSITION, "Incoming": UP, "Backfacing": 0.0}
            return [known.get(socket.name) for socket in node.outputs if socket.enabled]
        case "ATTRIBUTE" if (node.attribute_type, node.attribute_name) == ("GEOMETRY", REST_POSITION):
            return [POSITION, POSITION]
    return ()


def _arithmetic(node: Any, inputs: list[Any]) -> Any:
    match node.type, inputs:
        case "MATH", _ if node.operation in maths.OF_NUMBERS:
            result = maths.OF_NUMBERS[node.operation](*inputs)
            return [maths.clamp(result, 0, 1) if node.use_clamp else result]
        case "VECT_MATH", _ if node.operation in maths.OF_VECTORS:
            return [maths.OF_VECTORS[node.operation](*inputs)]
        case "VECT_MATH", _ if node.operation in maths.OF_NUMBERS:
            return [[*map(maths.OF_NUMBERS[node.operation], *inputs)]]
        case "COMBXYZ", _:
            return [inputs]
        case "SEPXYZ", [vector]:
            return vector
        case "CLAMP", _ if node.clamp_type == "MINMAX":
            return [maths.clamp(*inputs)]
        case "MAP_RANGE", [x, start, end, low, high] if (
            node.data_type == "FLOAT" and node.interpolation_type == "SMOOTHSTEP"
        ):
            return [maths.mix(low, high, maths.smoothstep(x, start, end))]
        case "MIX", [share, a, b] if node.data_type != "RGBA" and not isinstance(share, tuple):
            return [_mixed(a, b, maths.clamp(share, 0, 1) if node.clamp_factor else share)]
        case "VECTOR_ROTATE", [_, _, (0, 0, 0), _]:
            return [inputs[0]]
        case "VECTOR_ROTATE", [vector, (0, 0, 0), *axis, angle] if node.rotation_type != "EULER_XYZ":
            about = maths.normalised(axis[0]) if axis else _AXES[node.rotation_type]
            return [maths.turned(vector, about, angle * (-1 if node.invert else 1))]
        case "VALTORGB", [place] if node.color_ramp.interpolation != "CONSTANT":
            stops = [node.color_ramp.evaluate(step / _RAMP_STEPS)[:3] for step in range(_RAMP_STEPS + 1)]
            table = Table(len(stops), 1, np.array(stops, np.float32).T.copy)
            return [table.linear((place * _RAMP_STEPS + 0.5) * (1 / len(stops)), 0.5, repeats=False)]
    return ()


def _noise(node: Any, inputs: list[Any]) -> Any:
    if getattr(node, "noise_dimensions", "") != "3D" or not _varies(inputs[0]) or _is_mapped(node):
        return ()
    match node.type, inputs:
        case "TEX_WHITE_NOISE", [place]:
            color = [applied(shader_noise.white, *place, *more) for more in ((), (1,), (2,))]
            return [color[0], color]
        case "TEX_NOISE", [place, scale, detail, roughness, lacunarity, 0] if node.noise_type == "FBM":
            shape = maths.clamp(detail, 0, 15), maths.maximum(roughness, 0), lacunarity, node.normalize
            return [applied(shader_noise.fractal, *maths.scaled(place, scale), *shape)] if scale else ()
    return ()


def _shader(node: Any, inputs: list[Any]) -> Any:
    passes: dict[str, Number] = dict.fromkeys(PASSES, 0.0)
    match node.type, inputs:
        case "MIX_SHADER", [share, a, b]:
            # Cycles skips a side with no share, which is therefore free to overflow.
            a, b = ((*map(maths.finite, side),) if isinstance(share, Term) else side for side in (a, b))
            return [_mixed(a, b, maths.clamp(share, 0, 1))]
        case "ADD_SHADER", [a, b]:
            total = [first + second for first, second in zip(a, b, strict=True)]
            return [[a[0] + b[0] - 1, *total[1:]]]  # what shows through each adds up
        case "HOLDOUT", _:
            return [[*passes.values()]]
        case "EMISSION", [color, strength, *_]:
            passes |= zip(channels_of(EMISSION), maths.scaled(color, strength), strict=True)
        case "BSDF_DIFFUSE" | "BSDF_GLOSSY", [color, *_]:
            normal = inputs[[socket.name for socket in node.inputs if socket.enabled].index("Normal")]
            normal = maths.normalised(normal) if _varies(normal) else (Term(), Term(), Term())
            color = [maths.maximum(channel, 0) for channel in color]
            passes |= zip(channels_of(_REFLECTED[node.type]), color, strict=True)
            passes |= zip(channels_of(NORMAL), maths.scaled(normal, maths.dot(color, MEAN)), strict=True)
        case _:
            return ()
    return [[*(passes | {_ALPHA: 1.0}).values()]]


def _texture(node: Any, place: Triple, tables: Tables) -> Any:
    image, extension, (x, y, z) = node.image, getattr(node, "extension", "REPEAT"), place
    is_plain = node.projection in {"FLAT", "EQUIRECTANGULAR"} and extension in {"REPEAT", "EXTEND"}
    if not (is_plain and _varies(place) and image and _is_readable(image)) or _is_mapped(node):
        return ()
    if node.type == "TEX_ENVIRONMENT":
        rise = maths.arctan2(z, maths.length((x, y, 0)))
        x, y = 0.5 - maths.arctan2(y, x) * (1 / math.tau), 0.5 + rise * (1 / math.pi)
    is_srgb, repeats = image.colorspace_settings.name == "sRGB", extension == "REPEAT"
    if node.interpolation == "Closest":
        return [tables(image, is_srgb and not image.is_float).nearest(x, y, repeats)]
    # Cycles blends sRGB before it decodes it, and Blender gives floats only decoded.
    if node.interpolation == "Linear" and not (is_srgb and image.is_float):
        color = tables(image, False).linear(x, y, repeats)
        return [[applied(linear_of, channel) for channel in color] if is_srgb else color]
    return ()


def _is_readable(image: Any) -> bool:
    space = image.colorspace_settings
    has_alpha = image.depth in {16, 32, 64, 128} and not space.is_data
    is_plain = image.source == "FILE" and image.channels == 4 and not has_alpha
    is_known = image.is_float or space.is_data or space.name == "sRGB"
    return is_plain and is_known and 0 < math.prod(image.size) <= _MOST_TEXELS


def _varies(vector: Triple) -> bool:
    """Where no link brings a texture its place or a shader its normal, Cycles gives one of its own."""
    return any(isinstance(part, Term) for part in vector)


def _is_mapped(node: Any) -> bool:
    """Whether the sidebar's Texture Mapping moves the texture."""
    mapping = getattr(node, "texture_mapping", None)
    return bool(mapping) and (
        (*mapping.translation, *mapping.rotation, *mapping.scale) != (0,) * 6 + (1,) * 3
        or (mapping.mapping_x, mapping.mapping_y, mapping.mapping_z) != ("X", "Y", "Z")
    )


def _mixed(a: Any, b: Any, share: Number) -> Any:
    if isinstance(a, tuple):
        return [maths.mix(first, second, share) for first, second in zip(a, b, strict=True)]
    return maths.mix(a, b, share)
