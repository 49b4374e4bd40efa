"""The glow of molten rock."""

from .nodes.functions import mix, noise, smoothstep
from .nodes.graph import node
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector
from .settings_group import Planet


def _crack_distance(position: Vector, scale: Float) -> Float:
    return Float(
        node(
            "ShaderNodeTexVoronoi", {"Vector": position, "Scale": scale}, feature="DISTANCE_TO_EDGE"
        ).outputs[0]
    )


@node_group
def lava_glow(planet: Planet, up: Vector, height: Float, melt: Float, tint: Vector) -> Vector:
    """Melt shows between the rafts of a lake's skin, along its shore, and in fissures on land."""
    position, scale = up + planet.number("noise_offset"), planet.number("lava.scale")
    jagged = node(
        "ShaderNodeTexNoise", {"Vector": position, "Scale": scale * 0.7, "Detail": 4, "Roughness": 0.62}
    )
    bent = position + Vector(jagged.outputs["Color"]) * (1.3 / scale)
    activity = noise(position, 2.6, 3)
    active = smoothstep(activity + planet.number("lava.fissures") * 2.4, 0.9, 2) * (
        planet.number("lava.fissures") > 0
    )
    fissure = active / (1 + (_crack_distance(bent, scale * 0.6) / (0.003 + 0.016 * active)) ** 2)
    seams = 1 / (1 + (_crack_distance(bent, scale * 2.6) / 0.05) ** 2)
    shore = 1 - smoothstep(-height, 0, 260)
    lake = 0.05 + seams * (0.5 + 0.35 * activity) + 0.55 * shore
    heat = mix(fissure, lake, melt) * tint.xyz[1]
    # Hotter rock is yellower as well as brighter.
    color = planet.vector("lava.color") ** mix(1.35, 0.72, heat)
    glow = planet.number("lava.glow")
    return mix((0, 0, 0), color * (heat**1.5 * glow), glow > 0)
