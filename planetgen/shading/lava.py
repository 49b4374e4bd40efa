"""The glow of molten rock."""

from .nodes.functions import exp, maximum, mix, noise, smoothstep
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
def lava_glow(planet: Planet, up: Vector, height: Float, melt: Float, embers: Float, tint: Vector) -> Vector:
    """Melt shows where a lake's skin is torn, along its shore, and in the fissures and flows on land."""
    position, scale = up + planet.number("noise_offset"), planet.number("lava.scale")
    currents = node(
        "ShaderNodeTexNoise", {"Vector": position, "Scale": scale * 0.45, "Detail": 5, "Roughness": 0.58}
    )
    drift = Vector(currents.outputs["Color"])
    bent = position + drift * (2.4 / scale)
    stirring = noise(position, scale * 0.3, 3)
    tear, grain = _crack_distance(bent, scale * 1.1), tint.xyz[1]
    # Skin forms at a tear and cools as it drifts away, so a fast tear has a wide glow.
    spreading = exp(stirring * 1.7 + (drift.xyz[0] - 0.5) * 7) * 0.006
    young = (1 + tear / spreading) ** -1.25
    crazing = exp(_crack_distance(bent, scale * 5.3) * -16) * smoothstep(young, 0, 0.3)
    shore = exp(maximum(-height, 0) / -45) * smoothstep(stirring, -0.7, 0.9)
    lake = (young * smoothstep(spreading, 0, 0.012) + crazing * 0.4 + shore * 0.35 + 0.008) * grain
    heat = mix(embers, maximum(lake, embers * 0.3), melt) * grain
    # Hotter rock is yellower as well as brighter.
    color = planet.vector("lava.color") ** mix(1.45, 0.7, heat)
    glow = planet.number("lava.glow")
    return mix((0, 0, 0), color * (heat**1.5 * glow), glow > 0)
