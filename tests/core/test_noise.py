import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from planetgen.core.arrays import random_stream, smooth_max, smooth_min
from planetgen.core.noise.cellular import cellular_noise
from planetgen.core.noise.fractal import Fractal
from planetgen.core.noise.gradient import gradient_noise
from planetgen.core.noise.grain import Grain
from planetgen.core.noise.octaves import Spectrum, make_octaves
from planetgen.core.noise.ridged import ridged
from planetgen.core.sphere.samples import sampled, sampled_faces
from planetgen.core.steps import finish
from planetgen.core.world import textures
from planetgen.core.world.waves import waves
from tests.core.strategies import random_directions, seeds

POINTS = np.random.default_rng(0).uniform(-40, 40, (3, 20_000)).astype(np.float32)


def test_gradient_noise_is_centred_and_continuous():
    noise = gradient_noise(POINTS)
    assert abs(noise.mean()) < 0.03 and noise.std() == pytest.approx(1, abs=0.1)
    assert np.abs(gradient_noise(POINTS + np.float32(1e-3)) - noise).max() < 0.03


def test_cellular_noise_is_a_distance():
    (nearest, second), (moved, _) = cellular_noise(POINTS), cellular_noise(POINTS + np.float32(0.02))
    assert (nearest <= second).all() and nearest.min() < 0.05
    assert np.abs(moved - nearest).max() <= 0.02 * 3**0.5 + 1e-4


@given(seeds, st.integers(20, 3000))
def test_grain_is_continuous_over_edges_and_corners(seed, cells):
    along = np.concatenate([np.linspace(-1, 1, 50), 1 - np.linspace(0, 6, 30) / cells])

    def beside(axis, sign, nudge):
        edge = np.roll([np.full(80, 1 + nudge), np.full(80, sign * (1 - nudge)), along], axis, axis=0)
        return sampled(lambda samples: samples.read(Grain(cells, seed)), edge, 0)

    for axis in range(3):
        for sign in 1, -1:
            assert np.abs(beside(axis, sign, 1e-9) - beside(axis, sign, -1e-9)).max() < 1e-3


def test_grain_has_no_favoured_direction():
    face = finish(sampled_faces(lambda samples: samples.read(Grain(100, 7)), 500))[0]
    assert face.std() == pytest.approx(1, abs=0.05)
    straight, slanted = np.std(face[5:] - face[:-5]), np.std(face[3:, 4:] - face[:-3, :-4])
    assert straight == pytest.approx(slanted, rel=0.03)


def test_the_pyramid_sums_what_its_octaves_hold():
    octaves, fractal = (make(Spectrum(1.3, 8), random_stream(1, "test")) for make in (make_octaves, Fractal))
    directions = random_directions(3000).T
    layers = [
        octave.amplitude * sampled(lambda s, o=octave: s.read(o.lattice), directions, 0) for octave in octaves
    ]
    assert np.corrcoef(sum(layers), sampled(fractal, directions, 0))[0, 1] > 0.9999


def test_power_sharpens_ridges():
    octaves = make_octaves(Spectrum(4, 6), random_stream(1, "test"))
    soft, sharp = (finish(sampled_faces(lambda s, p=power: ridged(octaves, p, s), 64)) for power in (1, 3))
    assert soft.min() >= 0 and sharp.mean() / sharp.max() < 0.6 * soft.mean() / soft.max()


@given(st.floats(-5, 5), st.floats(0, 2))
def test_smooth_extremes_round_only_near_the_join(other, width):
    values = np.linspace(-8, 8, 101)
    low, high = smooth_min(values, other, width), smooth_max(values, other, width)
    far = np.abs(values - other) >= width
    assert np.array_equal(low[far], np.minimum(values, other)[far])
    assert (high >= np.maximum(values, other)).all() and np.allclose(low + high, values + other)


@pytest.mark.parametrize("make", [textures.rock, textures.soil, waves])
def test_detail_textures_tile(make):
    for image in make().values():
        for axis in 0, 1:
            steps = np.abs(image - np.roll(image, 1, axis)).mean(axis=(1 - axis, 2))
            assert steps[0] <= steps[1:].max()
