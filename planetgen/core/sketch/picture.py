"""Puts the layers of a sketch together."""

import numpy as np

from ..arrays import Floats
from ..settings.schema import Settings
from ..srgb import srgb_of
from ..steps import Steps
from ..surface import radii_at
from ..world.terrain import SURVEY_RESOLUTION, World, make_world
from . import fluids, sky, view
from .ground import solid_surface

SIZE = 128

_SUNLIGHT = 4 / np.pi  # on white ground, from the sun that a first planet gets
_MARGIN = 1.04


def sketch(settings: Settings) -> Steps[Floats]:
    """(SIZE, SIZE, 4) sRGB pixels with premultiplied alpha, from the bottom row up."""
    world = yield from make_world(settings, draft=True)
    air, family, radii = settings.in_effect.atmosphere, settings.terrain.family, None
    heights = yield from world.height_steps(_resolution(settings))
    top = 1 + fluids.CORONA_REACH if family == "star" else 1 + air.thickness * (air.density > 0)
    if family == "solid" and not settings.figure.is_round:
        radii = radii_at(settings, heights)
        top = float(radii.max())
    reach = _MARGIN * max(top, (settings.rings.inner_radius + settings.rings.width) * settings.rings.enabled)
    points, pixel = view.screen(SIZE, reach), 2 * reach / SIZE
    flattening = settings.in_effect.giant.flattening
    disc = view.spheroid(points, flattening) if radii is None else view.irregular(points, radii)
    alpha = (0.5 - disc.beyond / pixel).clip(0, 1)
    yield 1

    if family == "star":
        face, corona = fluids.star_light(settings, disc, pixel)
        light = view.mix(corona, face, alpha)
    else:
        if isinstance(world, World):
            reflected, glow = solid_surface(world, heights, disc.up)
            yield 1
            if settings.clouds.coverage:
                reflected = sky.under_clouds(world, disc.up, reflected)
        else:
            reflected, glow = fluids.giant_surface(settings, disc.up)
        added, kept = sky.through_air(settings, disc, pixel)
        light = (reflected * _SUNLIGHT + glow) * kept * alpha + added * _SUNLIGHT
        if settings.rings.enabled:
            light *= 1 - sky.ring_shadow(settings, disc.up, pixel)
    if settings.rings.enabled:
        shine, opacity, depth = sky.rings(settings, points, pixel)
        shown = np.where(depth > disc.depth, 1, 1 - alpha)
        light = light * (1 - opacity * shown) + shine * shown * _SUNLIGHT
        alpha = alpha + opacity * (1 - alpha)
    encoded = srgb_of(light)
    pixels = np.stack([*encoded, np.maximum(alpha, encoded.max(axis=0))], -1, dtype=np.float32)
    return pixels.reshape(SIZE, SIZE, 4)


def _resolution(settings: Settings) -> int:
    """A sea is levelled on the survey, which then costs nothing more. Cracks need finer samples to show."""
    if settings.terrain.family != "solid":
        return 1
    is_cracked = settings.cracks.count and settings.cracks.stain and settings.terrain.source == "noise"
    return 144 if is_cracked else SURVEY_RESOLUTION
