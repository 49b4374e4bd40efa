"""The colour of dry ground."""

from .detail import MIDDLE_GREY
from .nodes.functions import acos, degrees, mix, smoothstep
from .nodes.groups import node_group
from .nodes.sockets import Float, Vector
from .settings_group import Planet


@node_group
def land_color(planet: Planet, height: Float, region: Float, tint: Vector) -> Vector:
    """Two gradients by height, for the green regions and the dry."""
    mottling = planet.number("land.mottling")
    grain = tint.xyz[1] - 1
    bottom = planet.number("land.bottom")
    altitude = (height - bottom) / (planet.number("land.top") - bottom)
    altitude = altitude * (1 + mottling * (grain * 0.9 + (0.5 - region) * 0.5))
    # The threshold overshoots, so that 0 and 1 leave none of the other colours. Squaring
    # leaves a wide steppe before the desert.
    dry = smoothstep(region + grain * mottling * 0.4 + planet.number("land.dryness") * 1.8, 0.8, 1.7) ** 2
    color = mix(planet.gradient("land.colors", altitude), planet.gradient("land.dry_colors", altitude), dry)
    return color * (1 + mottling * (region - 0.5) * 0.9)


@node_group
def ground_features(
    planet: Planet, color: Vector, flatness: Float, region: Float, lowland: Float, ejecta: Float, tint: Vector
) -> Vector:
    """Colours the flats, slopes, regions and crater rays. Flatness is the cosine of the slope."""
    dusted = planet.number("land.mottling") * smoothstep(region + tint.xyz[1] - 1, 0.3, 1) * 0.9
    rays = ejecta * planet.number("craters.ray_brightness")
    # Rays are powder from elsewhere, so they hide the flats as well as brighten them.
    color = mix(color, planet.vector("land.lowland_color"), lowland * (1 - dusted) * (1 - 0.6 * rays))
    slope = degrees(acos(flatness))
    cliff = planet.number("land.cliff_angle")
    steep = smoothstep(slope, cliff * 0.4, cliff)
    color = mix(color, planet.gradient("land.steep_colors", slope / (cliff * 2)), steep)
    region_tint = planet.gradient("land.region_tints", region + (tint.xyz[1] - 1) * 0.15) / MIDDLE_GREY
    color = mix(color, color * region_tint, planet.number("land.tinting"))
    return color * tint * (1 + rays * 2)
