"""Glowing gas: thin sheets that noise has folded, and that are brightest where they are seen edge on."""

from ..nodes.functions import attenuation, exp, fract, mix, smoothstep, swirl
from ..nodes.groups import node_group
from ..nodes.sockets import Float, Rgb, Vector

_RADIANCE = 0.015


@node_group
def nebula(position: Vector, depth: Float, scale: Float, outskirts: Rgb, heart: Rgb) -> Vector:
    """`depth` is 0 outside any nebula, and `scale` is the number of the largest that span a radian."""
    point = position * scale
    broad = swirl(point, 2.2, 2, 0.5)
    fine = swirl(broad * 0.4 + point, 5.5, 7, 0.66)
    sheets = swirl(fine * 0.2 + (broad * 0.8 + point), 2.6, 3, 0.55)
    # Each sheet has a sharp rim, and trails off behind it.
    behind = fract(sheets * 3.5)
    rims = attenuation(behind * 11) - attenuation(behind * 90)
    patch, heat, soot = fine.xyz
    body = depth * exp(broad.xyz[0] * 3 + patch * 3.5)
    filaments = rims.dot(exp(broad * 5 + fine * 9))
    color = mix(outskirts, heart, smoothstep(body + heat, 0.35, 1.5))
    clear = smoothstep(soot + sheets.xyz[1], -0.17, -0.02)
    return color * ((filaments + body * (body + 0.5)) * body * mix(0.1, 1, clear) * _RADIANCE)
