"""The functions of a shading language, as nodes."""

from math import e, pi
from typing import Any, TypeVar, overload

from bpy.types import Image

from .graph import current_tree, named_node, node, only_node
from .sockets import Float, FloatLike, Shader, Vector, VectorLike, math, vector_math

Value = TypeVar("Value", Float, Vector)


def value(name: str) -> Float:
    """A number that is written or driven from outside, by its node's name."""
    found: Any = current_tree().nodes.get(name) or named_node("ShaderNodeValue", name)
    return Float(found.outputs[0])


def vector_value(name: str) -> Vector:
    return Vector(named_node("ShaderNodeCombineXYZ", name).outputs[0])


def vector(x: FloatLike, y: FloatLike, z: FloatLike) -> Vector:
    return Vector(node("ShaderNodeCombineXYZ", {0: x, 1: y, 2: z}).outputs[0])


def _each(operation: str, *operands: Any) -> Any:
    """Of numbers, or of each component if any is a vector."""
    has_vector = any(isinstance(operand, Vector) for operand in operands)
    return (vector_math if has_vector else math)(operation, *operands)


def only_after(earlier: Value, later: Value) -> Value:
    """The later value, made to wait. Cycles 4.5 starts all branches at once, which fills its stack."""
    return _each("MULTIPLY_ADD", earlier, 1e-30, later)


def sqrt(x: Float) -> Float:
    return math("SQRT", x)


def log(x: Float, base: float = e) -> Float:
    return math("LOGARITHM", x, base)


def floor(x: Value) -> Value:
    return _each("FLOOR", x)


def fract(x: Value) -> Value:
    return _each("FRACTION" if isinstance(x, Vector) else "FRACT", x)


def sin(x: Value) -> Value:
    return _each("SINE", x)


def cos(x: Value) -> Value:
    return _each("COSINE", x)


def tan(x: Value) -> Value:
    return _each("TANGENT", x)


def asin(x: Float) -> Float:
    return math("ARCSINE", x)


def acos(x: Float) -> Float:
    return math("ARCCOSINE", x)


def atan2(y: Float, x: Float) -> Float:
    return math("ARCTAN2", y, x)


def degrees(angle: Float) -> Float:
    return angle * (180 / pi)


@overload
def minimum(a: FloatLike, b: FloatLike) -> Float: ...
@overload
def minimum(a: Vector, b: FloatLike) -> Vector: ...
def minimum(a: object, b: object) -> Float | Vector:
    return _each("MINIMUM", a, b)


@overload
def maximum(a: FloatLike, b: FloatLike) -> Float: ...
@overload
def maximum(a: Vector, b: FloatLike) -> Vector: ...
def maximum(a: object, b: object) -> Float | Vector:
    return _each("MAXIMUM", a, b)


def saturate(x: Float) -> Float:
    return math("ADD", x, 0, clamp=True)


def clamp(x: FloatLike, low: FloatLike, high: FloatLike) -> Float:
    return Float(node("ShaderNodeClamp", {0: x, 1: low, 2: high}).outputs[0])


def sign(x: Float) -> Float:
    """1 or -1, and never 0."""
    return 1 - 2 * (x < 0)


@overload
def exp(x: Float) -> Float: ...
@overload
def exp(x: Vector) -> Vector: ...
def exp(x: Float | Vector) -> Float | Vector:
    return math("EXPONENT", x) if isinstance(x, Float) else vector_math("POWER", e, x)


def attenuation(optical_depth: Vector) -> Vector:
    return vector_math("POWER", 1 / e, optical_depth)


def smoothstep(x: Float, start: FloatLike, end: FloatLike) -> Float:
    """0 at `start` and 1 at `end`, which must be the higher."""
    return Float(
        node("ShaderNodeMapRange", {0: x, 1: start, 2: end}, interpolation_type="SMOOTHSTEP").outputs[0]
    )


@overload
def mix(a: FloatLike, b: FloatLike, factor: FloatLike) -> Float: ...
@overload
def mix(a: VectorLike, b: VectorLike, factor: FloatLike) -> Vector: ...
@overload
def mix(a: Shader, b: Shader, factor: Float) -> Shader: ...
def mix(a: object, b: object, factor: FloatLike) -> Float | Vector | Shader:
    """`a` at a factor of 0 and `b` at 1. The factor is clamped."""
    if isinstance(a, Shader):
        return Shader(node("ShaderNodeMixShader", {0: factor, 1: a, 2: b}).outputs[0])
    if isinstance(a, Vector | tuple):
        return Vector(node("ShaderNodeMix", {0: factor, 4: a, 5: b}, data_type="VECTOR").outputs[1])
    return Float(node("ShaderNodeMix", {0: factor, 2: a, 3: b}).outputs[0])


def noise(position: Vector, scale: FloatLike, octaves: int, roughness: float = 0.55) -> Float:
    """Blender's fractal noise, centred on 0 and mostly within 1 of it."""
    inputs = {"Vector": position, "Scale": scale, "Detail": octaves - 1, "Roughness": roughness}
    return (Float(node("ShaderNodeTexNoise", inputs).outputs[0]) - 0.5) * 4


def layered_noise(
    position: Vector, octaves: FloatLike, roughness: FloatLike, dimensions: int = 3, lacunarity: float = 2
) -> Float:
    """The same, but more octaves only add detail. Each dimension doubles what Eevee must compile."""
    inputs = {"Vector": position, "Scale": 1, "Detail": octaves - 1, "Roughness": roughness}
    inputs |= {"Lacunarity": lacunarity} if lacunarity != 2 else {}
    made = node("ShaderNodeTexNoise", inputs, noise_dimensions=f"{dimensions}D", normalize=False)
    return Float(made.outputs[0]) * 2


def swirl(position: Vector, scale: FloatLike, octaves: int, roughness: float) -> Vector:
    """Three noises, centred on 0 and mostly within a quarter of it."""
    inputs = {"Vector": position, "Scale": scale, "Detail": octaves - 1, "Roughness": roughness}
    return Vector(node("ShaderNodeTexNoise", inputs).outputs["Color"]) - 0.5


def noise_vector(position: Vector, scale: FloatLike, octaves: int, roughness: float = 0.55) -> Vector:
    """Three of `noise`, at three times its cost."""
    return swirl(position, scale, octaves, roughness) * 4


def changing_noise(position: Vector, time: Float, octaves: int, roughness: float) -> Float:
    """Like `noise`, but it changes in place as time passes. Eevee is slow to compile it."""
    inputs = {"Vector": position, "W": time, "Scale": 1, "Detail": octaves - 1, "Roughness": roughness}
    return (Float(node("ShaderNodeTexNoise", inputs, noise_dimensions="4D").outputs[0]) - 0.5) * 4


def cell_distance(position: Vector, time: Float, rank: int) -> Float:
    """To the nearest or the second nearest of points scattered through space and time, a unit apart."""
    inputs = {"Vector": position, "W": time, "Scale": 1}
    made = node("ShaderNodeTexVoronoi", inputs, voronoi_dimensions="4D", feature=f"F{rank}")
    return Float(made.outputs["Distance"])


def turned(position: Vector, axis: str, radians: Float) -> Vector:
    inputs = {"Vector": position, "Angle": radians}
    return Vector(node("ShaderNodeVectorRotate", inputs, rotation_type=f"{axis}_AXIS").outputs[0])


def texel(image: Image, uv: Vector, **properties: object) -> Vector:
    """The nearest texel. Eevee's other filters are anisotropic, which hangs Mesa's software OpenGL."""
    return Vector(
        node("ShaderNodeTexImage", {0: uv}, image=image, interpolation="Closest", **properties).outputs[
            "Color"
        ]
    )


def panorama_texel(image: Image, direction: Vector) -> Vector:
    """The nearest texel of a map by latitude and longitude, whose longitude grows toward -Y."""
    return Vector(
        node("ShaderNodeTexEnvironment", {0: direction}, image=image, interpolation="Closest").outputs[0]
    )


def panorama(image: Image, direction: Vector) -> Vector:
    """The same, between texels. Unlike an Image Texture's, this filter is never anisotropic in Eevee."""
    return Vector(node("ShaderNodeTexEnvironment", {0: direction}, image=image).outputs[0])


def jitter(position: Vector) -> Vector:
    """Within half a unit, and new at each sample. Texels read through it average to a linear filter."""
    return Vector(node("ShaderNodeTexWhiteNoise", {"Vector": position}).outputs["Color"]) - 0.5


def geometry(name: str) -> Vector:
    """Position, Normal or Incoming, in world space."""
    return Vector(only_node("ShaderNodeNewGeometry").outputs[name])


def object_position() -> Vector:
    return Vector(only_node("ShaderNodeTexCoord").outputs["Object"])


def attribute(name: str, owner: str = "GEOMETRY") -> Vector:
    return Vector(node("ShaderNodeAttribute", attribute_name=name, attribute_type=owner).outputs["Vector"])


def instance_random() -> Float:
    """From 0 to 1, and different for each instance."""
    return Float(node("ShaderNodeObjectInfo").outputs["Random"])


def ray_is(kind: str) -> Float:
    return Float(only_node("ShaderNodeLightPath").outputs[f"Is {kind} Ray"])


def ray_length() -> Float:
    """From the camera, or from the surface that the ray left."""
    bounced = Float(only_node("ShaderNodeLightPath").outputs["Ray Length"])
    return mix(bounced, Float(only_node("ShaderNodeCameraData").outputs["View Distance"]), ray_is("Camera"))


def is_backfacing() -> Float:
    return Float(only_node("ShaderNodeNewGeometry").outputs["Backfacing"])


def to_object(direction: Vector, kind: str = "VECTOR") -> Vector:
    return _transformed(direction, kind, "WORLD", "OBJECT")


def to_world(direction: Vector, kind: str = "VECTOR") -> Vector:
    return _transformed(direction, kind, "OBJECT", "WORLD")


def camera_axis(axis: VectorLike) -> Vector:
    """As a unit vector in object space."""
    return _transformed(axis, "VECTOR", "CAMERA", "OBJECT").normalized()


def _transformed(direction: VectorLike, kind: str, source: str, target: str) -> Vector:
    made = node(
        "ShaderNodeVectorTransform", {0: direction}, vector_type=kind, convert_from=source, convert_to=target
    )
    return Vector(made.outputs[0])


def diffuse(color: Vector, normal: Vector) -> Shader:
    return Shader(node("ShaderNodeBsdfDiffuse", {"Color": color, "Normal": normal}).outputs[0])


def glossy(color: Vector, roughness: Float, normal: Vector) -> Shader:
    inputs = {"Color": color, "Roughness": roughness, "Normal": normal}
    return Shader(node("ShaderNodeBsdfAnisotropic", inputs, distribution="GGX").outputs[0])


def emission(light: Vector) -> Shader:
    return Shader(node("ShaderNodeEmission", {"Color": light, "Strength": 1}).outputs[0])


def transparent(kept: VectorLike = (1, 1, 1)) -> Shader:
    return Shader(node("ShaderNodeBsdfTransparent", {"Color": kept}).outputs[0])
