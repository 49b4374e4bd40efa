"""Turns a material's nodes into a formula for Cycles' passes, which NumPy runs several times faster.

Whatever is not understood becomes a variable with no value. Cycles must render what depends on one.
"""

import math
from collections import defaultdict
from collections.abc import Mapping
from graphlib import TopologicalSorter
from typing import Any

import numpy as np

from ..core.arrays import Floats
from ..core.baking import shader_maths as maths
from ..core.baking import shader_noise
from ..core.baking.formula import Number, Term, applied
from ..core.baking.shader_maths import Table, Triple
from ..core.baking.texels import linear_of
from ..shading.terrain import REST_POSITION
from .bands import COMBINED, DIFFUSE, EMISSION, GLOSSY, NORMAL, channels_of

UP, POSITION = (Term(), Term(), Term()), (Term(), Term(), Term())
"""The variables: toward the eye, and the shaded point. The object stands unmoved at the origin."""

_UNKNOWN = Term()
_LUMINANCE, _MEAN = (0.2126, 0.7152, 0.0722), (1 / 3,) * 3
_AXES = {"X_AXIS": (1, 0, 0), "Y_AXIS": (0, 1, 0), "Z_AXIS": (0, 0, 1)}
_CLOSURES = {"BSDF_DIFFUSE": DIFFUSE, "BSDF_GLOSSY": GLOSSY, "EMISSION": EMISSION}
_ALPHA = f"{COMBINED}.A"
_PASSES = [_ALPHA, *(channel for name in (*_CLOSURES.values(), NORMAL) for channel in channels_of(name))]
_RAMP_STEPS = 256
_MOST_TEXELS = 2**25  # of an image; as floats, a larger one would take gigabytes


def passes_of(material: Any) -> Mapping[str, Number]:
    """By the names of the channels in a render."""
    tree, tracer = material.node_tree, _Tracer()
    output = tree and tree.get_output_node("CYCLES")
    passes: dict[str, Number] = defaultdict(lambda: _UNKNOWN)
    if output and not any(socket.is_linked for socket in output.inputs[1:]):
        aovs = [node for node in tree.nodes if node.type == "OUTPUT_AOV"]
        surface, *readings = tracer.inputs_of(tree, [node.inputs[0] for node in (output, *aovs)], ())
        passes |= zip(_PASSES, surface, strict=True)
        for aov, reading in zip(aovs, readings, strict=True):
            passes |= zip(channels_of(aov.aov_name), reading, strict=True)
    return passes


class _Tracer:
    """A number is a term, a vector or a colour is three, and a shader is one for each of `_PASSES`."""

    def __init__(self) -> None:
        self._groups: dict[Any, list[Any]] = {}
        self._tables: dict[Any, Table | None] = {}

    def inputs_of(self, tree: Any, sockets: list[Any], given: tuple[Any, ...]) -> list[Any]:
        links = [link for link in tree.links if link.is_valid and not link.is_muted]
        sources, values = {link.to_socket: link.from_socket for link in links}, {}

        def read(socket: Any) -> Any:
            if socket in sources:
                return _converted(values[sources[socket]], sources[socket].type, socket.type)
            return _unlinked(socket)

        feeders = defaultdict(set)
        for link in links:
            feeders[link.to_node].add(link.from_node)
        for node in TopologicalSorter(feeders).static_order():
            outputs = [socket for socket in node.outputs if socket.enabled]
            inputs = [read(socket) for socket in node.inputs if socket.enabled]
            found = () if node.mute else given if node.type == "GROUP_INPUT" else self._outputs(node, inputs)
            for socket, value in zip(outputs, [*found, *[None] * len(outputs)], strict=False):
                value = _converted(_UNKNOWN, "VALUE", socket.type) if value is None else value
                values[socket] = tuple(value) if isinstance(value, list) else value
        return [read(socket) for socket in sockets]

    def _outputs(self, node: Any, inputs: list[Any]) -> Any:
        """The first outputs, as far as they are known."""
        match node.type:
            case "GROUP" if node.node_tree:
                return self._group(node.node_tree, tuple(inputs))
            case "REROUTE" | "VECT_TRANSFORM" if "CAMERA" not in _spaces_of(node):
                is_normal = getattr(node, "vector_type", "") == "NORMAL"
                return [maths.normalised(inputs[0])] if is_normal else inputs
            case "VALUE" | "RGB":
                return [_unlinked(node.outputs[0])]
            case "NEW_GEOMETRY" | "TEX_COORD" if not getattr(node, "object", None):
                known = {"Position": POSITION, "Object": POSITION, "Incoming": UP, "Backfacing": 0.0}
                return [known.get(socket.name) for socket in node.outputs if socket.enabled]
            case "ATTRIBUTE" if node.attribute_name == REST_POSITION:
                return [POSITION, POSITION]
            case "TEX_IMAGE" | "TEX_ENVIRONMENT" if node.inputs[0].is_linked and node.image:
                if node.image not in self._tables:
                    self._tables[node.image] = _table_of(node.image)
                return _texture(node, self._tables[node.image], inputs[0])
            case _:
                return _arithmetic(node, inputs) or _noise(node, inputs) or _shader(node, inputs)

    def _group(self, tree: Any, given: tuple[Any, ...]) -> list[Any]:
        if (tree, given) not in self._groups:
            ends = [node for node in tree.nodes if node.type == "GROUP_OUTPUT" and node.is_active_output]
            sockets = [socket for node in ends for socket in node.inputs[:-1]]
            self._groups[tree, given] = self.inputs_of(tree, sockets, given)
        return self._groups[tree, given]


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
        case "VECTOR_ROTATE", [vector, (0, 0, 0), *axis, angle] if node.rotation_type != "EULER_XYZ":
            about = maths.normalised(axis[0]) if axis else _AXES[node.rotation_type]
            return [maths.turned(vector, about, angle * (-1 if node.invert else 1))]
        case "VALTORGB", [place] if node.color_ramp.interpolation != "CONSTANT":
            stops = [node.color_ramp.evaluate(step / _RAMP_STEPS)[:3] for step in range(_RAMP_STEPS + 1)]
            table = Table(len(stops), 1, np.array(stops, np.float32).T.copy)
            return [table.linear((place * _RAMP_STEPS + 0.5) * (1 / len(stops)), 0.5, repeats=False)]
    return ()


def _noise(node: Any, inputs: list[Any]) -> Any:
    if getattr(node, "noise_dimensions", "") != "3D" or not node.inputs[0].is_linked or _is_mapped(node):
        return ()
    match node.type, inputs:
        case "TEX_WHITE_NOISE", [place]:
            color = [applied(shader_noise.white, *place, *more) for more in ((), (1,), (2,))]
            return [color[0], color]
        case "TEX_NOISE", [place, scale, detail, roughness, lacunarity, 0] if node.noise_type == "FBM":
            shape = maths.clamp(detail, 0, 15), maths.maximum(roughness, 0), lacunarity, node.normalize
            return [applied(shader_noise.fractal, *maths.scaled(place, scale), *shape)]
    return ()


def _shader(node: Any, inputs: list[Any]) -> Any:
    passes: dict[str, Number] = dict.fromkeys(_PASSES, 0.0)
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
            normal = normal if node.inputs["Normal"].is_linked else [_UNKNOWN] * 3
            passes |= zip(channels_of(_CLOSURES[node.type]), color, strict=True)
            passes |= zip(channels_of(NORMAL), maths.scaled(normal, maths.dot(color, _MEAN)), strict=True)
        case _:
            return ()
    return [[*(passes | {_ALPHA: 1.0}).values()]]


def _texture(node: Any, table: Table | None, place: Triple) -> Any:
    x, y, z = place
    extension = getattr(node, "extension", "REPEAT")
    if not table or _is_mapped(node) or node.projection not in {"FLAT", "EQUIRECTANGULAR"}:
        return ()
    if node.type == "TEX_ENVIRONMENT":
        rise = maths.arctan2(z, maths.length((x, y, 0)))
        x, y = 0.5 - maths.arctan2(y, x) * (1 / math.tau), 0.5 + rise * (1 / math.pi)
    read = {"Closest": table.nearest, "Linear": table.linear}.get(node.interpolation)
    return [read(x, y, extension == "REPEAT")] if read and extension in {"REPEAT", "EXTEND"} else ()


def _table_of(image: Any) -> Table | None:
    (width, height), space = image.size, image.colorspace_settings
    is_linear = image.is_float or space.is_data

    def planes() -> Floats:
        pixels = np.empty((height * width, 4), np.float32)
        image.pixels.foreach_get(pixels.ravel())
        colors = pixels[:, :3].T.copy()
        return colors if is_linear else linear_of(colors)

    has_alpha = image.depth in {16, 32, 64, 128} and not space.is_data
    is_plain = image.source == "FILE" and image.channels == 4 and (is_linear or space.name == "sRGB")
    is_readable = is_plain and not has_alpha and 0 < width * height <= _MOST_TEXELS
    return Table(width, height, planes) if is_readable else None


def _is_mapped(node: Any) -> bool:
    mapping = getattr(node, "texture_mapping", None)
    return bool(mapping) and (*mapping.translation, *mapping.rotation, *mapping.scale) != (0,) * 6 + (1,) * 3


def _spaces_of(node: Any) -> tuple[str, ...]:
    return (node.convert_from, node.convert_to) if node.type == "VECT_TRANSFORM" else ()


def _mixed(a: Any, b: Any, share: Number) -> Any:
    if isinstance(a, tuple):
        return [maths.mix(first, second, share) for first, second in zip(a, b, strict=True)]
    return maths.mix(a, b, share)


def _unlinked(socket: Any) -> Any:
    match socket.type:
        case "VALUE":
            return socket.default_value
        case "VECTOR" | "RGBA" if len(socket.default_value) > 2:
            return socket.default_value[:3]
        case "SHADER":
            return (1.0, *[0.0] * (len(_PASSES) - 1))
        case _:
            return _converted(_UNKNOWN, "VALUE", socket.type)


def _converted(value: Any, source: str, target: str) -> Any:
    if source == target or {source, target} == {"VECTOR", "RGBA"}:
        return value
    if source in {"VECTOR", "RGBA"} and target == "VALUE":
        return maths.dot(value, _MEAN if source == "VECTOR" else _LUMINANCE)
    if target in {"VECTOR", "RGBA"}:
        return (value if source == "VALUE" else _UNKNOWN,) * 3
    return (_UNKNOWN,) * len(_PASSES) if target == "SHADER" else _UNKNOWN
