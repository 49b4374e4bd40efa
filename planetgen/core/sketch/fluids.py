"""The faces of giants and stars."""

import numpy as np

from ..arrays import Floats, dot, smoothstep
from ..giant_maps import band_pixels
from ..settings.schema import Settings
from ..sphere.samples import sampled
from ..starlight import PHOTON_KELVIN, WHITE_BALANCE
from ..steps import finish
from ..world.giant.bands import Bands
from ..world.giant.vortices import all_vortices
from ..world.sunspots import PENUMBRA, PLAGE, UMBRA, Sunspots
from .ground import Surface
from .view import EYE, SUN, Disc, mix, on_chart, ramp, rgb

CORONA_REACH = 0.25

_BAND_ROWS = 160


def giant_surface(settings: Settings, up: Floats) -> Surface:
    seed, giant = settings.seed, settings.giant
    bands = Bands(seed, giant.bands, giant.calm)
    pixels = finish(band_pixels(seed, giant, bands, all_vortices(seed, giant, bands), _BAND_ROWS))
    tone, hue, polar = (on_chart(channel / np.float32(255), up) for channel in pixels.transpose(2, 0, 1))
    lit, facing = (dot(up, toward[:, None]).clip(0, None) for toward in (SUN, EYE))
    glow = rgb(giant.glow) * (3 * (1 - tone) ** 4 * facing**0.5)
    tone = 0.55 + (tone - 0.55) * giant.contrast
    color, shade = ramp(giant.colors, tone), 0.6 + 0.8 * tone.clip(0, 1)
    color = mix(color, rgb(giant.storm_color) * shade, (2 * hue - 1).clip(0, 1))
    color = mix(color, rgb(giant.clearing_color) * shade, (1 - 2 * hue).clip(0, 1))
    color = mix(color, rgb(giant.pole_color) * shade**3, polar * giant.pole_haze)
    return Surface(color * lit * ((facing + 0.03) * (lit + 0.1) / 1.133) ** (giant.limb * 0.7 - 0.35), glow)


def star_light(settings: Settings, disc: Disc, pixel: float) -> tuple[Floats, Floats]:
    """The disc, and the corona around it."""
    star = settings.star

    def black_body(kelvin: Floats | float) -> Floats:
        return rgb(WHITE_BALANCE) / np.expm1(rgb(PHOTON_KELVIN) / kelvin)

    field = sampled(Sunspots(settings.seed, star), disc.up, pixel)
    cooling = 0.1 * smoothstep(field, PLAGE, PLAGE + PENUMBRA) + 0.3 * smoothstep(field, 1 - UMBRA, 1)
    middle = black_body(star.temperature)
    exposure = rgb(star.filter) * np.float32(star.brightness / middle.max())
    limb = 1 - rgb((0.6, 0.72, 0.85)) * (1 - dot(disc.up, EYE[:, None]).clip(0, 1) ** 0.68)
    surface_kelvin = star.temperature * (1 - cooling * star.spot_darkness)
    face = black_body(surface_kelvin) * limb ** min(star.limb_darkening, 1)
    corona = smoothstep(disc.beyond, CORONA_REACH, -0.1) ** 3 * (0.25 * min(star.corona, 2))
    toned = rgb(star.filter) ** (-np.log(limb[1]) * np.float32(star.toning))
    return face * exposure * toned, middle * exposure * corona
