"""Fissures that open along the plates' borders, and the flows that run downhill from them."""

import numpy as np

from ..arrays import Floats, normalised, random_stream, smoothstep
from ..noise.fractal import noise_faces
from ..noise.grain import Grain
from ..noise.octaves import Spectrum
from ..sphere.field import Bilinear, blurred, face_directions, gradient, rescaled, softened
from ..sphere.samples import Samples
from ..steps import Steps
from .sculpting import seamless_field
from .spots import Spots

_FISSURES, _KINKS, _KINK_RADIANS = 1300, 18, 0.011
_VENTS, _STRANDS, _LOBES, _LOBE_RADIANS = 1300, 10, 24, 0.0058
_MOLTEN_SHARE = 0.3  # of the flows; the rest have gone cold
_EMBER_RADIANS = 0.0014


class Eruptions:
    def __init__(self, embers: Spots, flows: Floats, key: int) -> None:
        self.heat = embers
        """From 0 on cold rock to about 1 on open melt."""
        self._flows = seamless_field(flows)
        self._edges = Grain(420, key)

    def fresh_rock(self, samples: Samples) -> Floats:
        """1 on the flows that are still black."""
        depth = samples.read(self._flows) * (1 + 0.3 * samples.read(self._edges))
        return 0.6 * smoothstep(depth, 0.2, 0.28) + 0.4 * smoothstep(depth, 0.9, 1.2)


def erupt(seed: int, amount: float, unrest: Floats, height_m: Floats) -> Steps[Eruptions]:
    """`unrest` is about 1 where the crust is being broken. Both arrays are (6, n + 1, n + 1)."""
    random, cells = random_stream(seed, "eruptions"), unrest.shape[-1] - 1
    broad_m = rescaled(height_m, cells)
    moods = noise_faces(seed, "unrest", Spectrum(3, 3), cells)
    chances = ((unrest.clip(0, 1) ** 2 + 0.03) * np.exp(0.6 * moods) * (0.1 + (broad_m > 0))).ravel()
    sites = np.searchsorted(chances.cumsum() / chances.sum(), random.random(_FISSURES)).clip(0, chances.size - 1)
    starts = face_directions(cells).reshape(3, -1)[:, sites]
    strike = np.cross(face_directions(cells), gradient(softened(unrest, 32, 1) + 0.015 * moods), axis=0)
    fissures = _walks(random, _shaken(random, starts, 0.006), strike, _KINKS, _KINK_RADIANS, 0.36, 0.2)
    vigour = np.minimum(random.lognormal(-0.8, 0.9, _FISSURES), 2.5)
    yield 0.3
    sources = random.choice(_FISSURES, _VENTS, p=vigour / vigour.sum())
    vents = np.repeat(fissures[:, sources, _KINKS // 2], _STRANDS, axis=1)
    strides = _LOBE_RADIANS * np.repeat(random.uniform(0.25, 1.3, _VENTS), _STRANDS)
    strides *= random.uniform(0.4, 1, len(strides))
    downhill = -gradient(softened(broad_m, 32, 1) + 0.15 * broad_m)
    flows = _walks(random, vents, downhill, _LOBES, strides, 0.5, 0.45)
    yield 0.6
    open_count = max(round(amount * _FISSURES), 1)
    molten = round(amount * _MOLTEN_SHARE * _VENTS) * _STRANDS
    cracks, along_cracks = _traced(fissures[:, :open_count], 7)
    streams, along_streams = _traced(flows[:, :molten], 3)
    # A fissure is hottest in its middle, and a flow at its vent and where its front breaks open.
    crack_heat = vigour[:open_count, None] * np.sin(np.pi * along_cracks) ** 0.8
    stream_heat = (0.12 + 0.3 * (1 - along_streams) ** 2 + 0.4 * along_streams**12) * (
        random.lognormal(-0.3, 0.7, (molten, 1)) * (strides[:molten, None] / _LOBE_RADIANS)
    )
    heat = np.concatenate([crack_heat.ravel(), stream_heat.ravel()])
    heat *= random.lognormal(-0.1, 0.45, len(heat))
    centres = np.concatenate([cracks.reshape(3, -1), streams.reshape(3, -1)], axis=1)
    embers = Spots(centres, np.full(len(heat), 0.5 * _EMBER_RADIANS), heat)
    yield 0.8
    fine_cells = height_m.shape[-1] - 1
    landing = Bilinear.toward(flows[:, : round(amount * _VENTS) * _STRANDS + 1], fine_cells)
    depths = np.bincount(landing.sources.ravel(), landing.weights.ravel(), height_m.size)
    return Eruptions(embers, blurred(depths.reshape(height_m.shape).astype(np.float32)), int(random.integers(2**32)))


def _shaken(random: np.random.Generator, vectors: Floats, spread: float) -> Floats:
    return normalised(vectors + np.float32(spread) * random.standard_normal(vectors.shape, np.float32))


def _walks(
    random: np.random.Generator, starts: Floats, pull: Floats, steps: int, stride: Floats | float, whim: float, lean: float
) -> Floats:
    """(3, N, steps + 1) places on paths that follow a (3, 6, n + 1, n + 1) field, more or less.

    `whim` turns each step aside, and `lean` each whole path.
    """
    places, leaning = [starts], random.standard_normal(starts.shape, np.float32)
    for _ in range(steps):
        read = Bilinear.toward(places[-1], pull.shape[-1] - 1)
        heading = normalised(np.stack([read(part) for part in pull]) + np.float32(1e-9)) + lean * leaning
        places.append(normalised(places[-1] + stride * _shaken(random, heading, whim)).astype(np.float32))
    return np.stack(places, axis=-1)


def _traced(paths: Floats, pieces: int) -> tuple[Floats, Floats]:
    """Places close enough along each path to draw it, and how far along each is, from 0 to 1."""
    between = np.arange(pieces, dtype=np.float32) / np.float32(pieces)
    places = paths[..., :-1, None] + np.diff(paths)[..., None] * between
    count = places.shape[-2] * pieces
    return places.reshape(3, -1, count), np.arange(count) / count
