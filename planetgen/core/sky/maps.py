"""A sky as the PNG maps that its World reads."""

import math

import numpy as np

from .. import png
from ..arrays import share_of
from ..settings.sky import Sky
from .galaxy import galaxy, nebulae
from .stars import COLOR_INDICES, MAGNITUDES, catalogue, nearest_stars

STAR_PLACE_MAP = "star_places"
"""The direction of the nearest star, from -1 to 1."""
STAR_LIGHT_MAP = "star_light"
"""That star's magnitude and colour index."""
GALAXY_MAP = "galaxy"
"""The roots of the starlight's and the dust's shares of their limits, and the depth in a nebula."""
SKY_MAPS = (STAR_PLACE_MAP, STAR_LIGHT_MAP, GALAXY_MAP)

MOST_STARLIGHT, MOST_DUST = 3.0, 12.0


def sky_maps(sky: Sky) -> dict[str, bytes]:
    band = math.radians(sky.galaxy_width)
    stars = catalogue(sky.seed, band)
    nearest = nearest_stars(stars)
    light = share_of(stars.magnitudes, MAGNITUDES), share_of(stars.color_indices, COLOR_INDICES)
    starlight, dust = galaxy(sky.seed, band)
    gas = nebulae(sky.seed, sky.nebula_count, math.radians(sky.nebula_size), band)
    glow = np.stack([np.sqrt(starlight / MOST_STARLIGHT), np.sqrt(dust / MOST_DUST), gas], axis=-1)
    samples = {
        STAR_PLACE_MAP: png.quantised(share_of(stars.directions.T, (-1, 1)), 16).take(nearest, axis=0),
        STAR_LIGHT_MAP: png.quantised(np.stack([*light, 0 * light[0]], axis=-1), 8).take(nearest, axis=0),
        GALAXY_MAP: png.quantised(glow, 16),
    }
    return {role: png.encode(values) for role, values in samples.items()}
