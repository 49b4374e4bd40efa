"""The colour of dry ground."""

from math import pi

from .nodes.functions import mix, smoothstep
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector, math
from .settings_group import Planet


@node_group
def land_color(
    planet: Planet, height: Float, flatness: Float, region: Float, lowland: Float, ejecta: Float, tint: Vector
) -> Vector:
    """Gradients by height and steepness. Flatness is the cosine of the slope."""
    mottling = planet.number("land.mottling")
    grain = tint.xyz[1] - 1
    bottom = planet.number("land.bottom")
    altitude = (height - bottom) / (planet.number("land.top") - bottom)
    altitude = altitude * (1 + mottling * (grain * 0.9 + (0.5 - region) * 0.5))
    # The threshold overshoots, so that 0 and 1 leave none of the other colours. Squaring
    # leaves a wide steppe before the desert.
    dry = smoothstep(region + grain * mottling * 0.4 + planet.number("land.dryness") * 1.8, 0.8, 1.7) ** 2
    color = mix(planet.gradient("land.colors", altitude), planet.gradient("land.dry_colors", altitude), dry)
    flooded = lowland * (1 - mottling * smoothstep(region + grain, 0.3, 1) * 0.6)
    color = mix(color, planet.vector("land.lowland_color"), flooded)
    degrees = math("ARCCOSINE", flatness) * (180 / pi)
    cliff = planet.number("land.cliff_angle")
    steep = smoothstep(degrees, cliff * 0.4, cliff)
    color = mix(color, planet.gradient("land.steep_colors", degrees / (cliff * 2)), steep)
    shade = 1 + mottling * (region - 0.5) * 0.9
    rays = 1 + ejecta * planet.number("craters.ray_brightness") * 2
    return color * tint * (shade * rays)
