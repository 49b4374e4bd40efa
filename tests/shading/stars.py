"""A camera on the sky, and photometry of what it renders."""

import bpy
import numpy as np
from mathutils import Vector
from numpy.lib.stride_tricks import sliding_window_view

from planetgen.core.sky.stars import NAKED_EYE_LIMIT
from planetgen.shading.space.stars import SIXTH_MAGNITUDE, USUAL_FOCAL_LENGTH, USUAL_PICTURE, WIDE_SHARE
from tests.support import render_pixels

UNTURNED = {"sky.longitude": 0, "sky.latitude": 0, "sky.tilt": 0}
STARS_ALONE = UNTURNED | {"sky.galaxy": 0, "sky.nebulae": 0}
APERTURE = 5


def look_toward(direction, lens=50):
    scene = bpy.context.scene
    if not scene.camera:
        scene.camera = bpy.data.objects.new("Probe", bpy.data.cameras.new("Probe"))
        scene.collection.objects.link(scene.camera)
    scene.camera.data.lens = lens
    scene.camera.rotation_euler = Vector(direction).to_track_quat("-Z", "Y").to_euler()
    return scene.camera


def magnitude_of(light, lens, size):
    """From the sum of a star's green pixels."""
    gain = (1 - WIDE_SHARE) * (size * lens / 36 / USUAL_FOCAL_LENGTH) ** 2
    gain += WIDE_SHARE * (size / USUAL_PICTURE) ** 2
    return NAKED_EYE_LIMIT - 2.5 * np.log10(light / (SIXTH_MAGNITUDE * gain))


def magnitudes_of_the_whole_sky(size, samples):
    """Of every peak in six square pictures that tile the sky."""
    found, rim = [], APERTURE // 2
    lens = 18 * size / (size + 2 * rim)
    for direction in (*np.eye(3), *-np.eye(3)):
        look_toward(direction, lens)
        green = render_pixels(size=size + 2 * rim, samples=samples)[..., 1]
        windows = sliding_window_view(green, (APERTURE, APERTURE))
        middle = windows[..., rim, rim]
        peaks = (middle == windows.max(axis=(2, 3))) & (middle > 0)
        sums = windows.sum(axis=(2, 3))
        lights = sums[peaks] - sums[sums < np.quantile(sums, 0.9)].mean()  # less the fainter stars around
        found.append(magnitude_of(lights[lights > 0], lens, size + 2 * rim))
    return np.concatenate(found)


def brightest_star(pixels):
    """Its light, and its deviations in pixels along the rows and the columns."""
    green, rim = pixels[..., 1], APERTURE // 2
    row, column = np.unravel_index(green.argmax(), green.shape)
    window = green[row - rim : row + rim + 1, column - rim : column + rim + 1]
    steps = np.arange(APERTURE)
    return window.sum(), [np.sqrt(np.cov(steps, aweights=window.sum(axis), ddof=0)) for axis in (0, 1)]
