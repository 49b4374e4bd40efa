"""Fissures that open along the plates' borders, and the flows that run downhill from them."""

import numpy as np

from ..arrays import Floats, cross, random_stream, smoothstep
from ..noise.fractal import noise_faces
from ..noise.grain import Grain
from ..noise.octaves import Spectrum
from ..sphere.field import blurred, face_directions, gradient, rescaled, seamless_field, softened
from ..sphere.samples import Samples
from ..steps import Steps
from .spots import Spots
from .walks import shaken, tally, traced, walks

_FISSURES, _KINKS, _KINK_RADIANS, _CRACK_PIECES = 1500, 18, 0.014, 8
_VENTS, _STRANDS, _LOBES, _LOBE_RADIANS = 1300, 10, 22, 0.0062
_MOLTEN_SHARE = 0.36  # of the flows; the rest have gone cold
_EMBER_RADIANS = 0.0007
_OLD_FLOWS = 7


class Eruptions:
    def __init__(self, fissures: Spots, flows: Floats, molten: Floats, key: int) -> None:
        self._fissures, self._flows, self._molten = fissures, seamless_field(flows), seamless_field(molten)
        self._lobes, self._slabs = Grain(230, key), Grain(620, key + 1)

    def resurfaced(self, soil: Floats, samples: Samples) -> Floats:
        """The soil, broken into old flows of one tone each, under the new ones that are still black."""
        lobes = samples.read(self._lobes) + 0.4 * samples.read(self._slabs)
        ages = soil * _OLD_FLOWS + 0.13 * lobes
        soil = soil + (smoothstep(ages % 1, 0.85, 1) - ages % 1 + 0.5) * np.float32(1.5 / _OLD_FLOWS)
        depth = samples.read(self._flows) * (1 + 0.3 * lobes)
        return soil * (1 - 0.5 * smoothstep(depth, 0.2, 0.28) - 0.35 * smoothstep(depth, 0.9, 1.2))

    def heat(self, samples: Samples) -> Floats:
        """From 0 on cold rock to about 1 on open melt. A flow shows it between the slabs of its crust."""
        heat, molten = self._fissures(samples), samples.read(self._molten).clip(0, None)
        if molten.max() > 0.01:
            lobes, slabs = samples.read(self._lobes), samples.read(self._slabs)
            gaps = np.exp(-2.6 * np.abs(lobes + 0.55 * slabs))
            heat += np.tanh(molten * np.exp(0.45 * slabs)) * (0.1 + 0.55 * gaps)
        return heat


def erupt(seed: int, amount: float, unrest: Floats, height_m: Floats) -> Steps[Eruptions]:
    """`unrest` is about 1 where the crust is being broken. Both arrays are (6, n + 1, n + 1)."""
    random, cells = random_stream(seed, "eruptions"), height_m.shape[-1] - 1
    broad_m = rescaled(height_m, unrest.shape[-1] - 1)
    fissures = _fissures(seed, random, unrest, broad_m)
    vigour = np.minimum(random.lognormal(-1.2, 0.9, _FISSURES), 2)
    yield 0.3
    sources = random.choice(_FISSURES, _VENTS, p=vigour / vigour.sum())
    vents = np.repeat(fissures[:, sources, _KINKS // 2], _STRANDS, axis=1)
    reaches = np.repeat(random.uniform(0.25, 1.3, _VENTS), _STRANDS) * random.uniform(0.4, 1, vents.shape[1])
    downhill = -gradient(softened(broad_m, 32, 1) + 0.5 * broad_m)
    flows = walks(random, vents, downhill, np.tile(_LOBE_RADIANS * reaches, (_LOBES, 1)), 0.5, 0.42)
    yield 0.6
    erupted, molten = (int(np.ceil(share * amount * _VENTS)) * _STRANDS for share in (1, _MOLTEN_SHARE))
    # A flow is hottest at its vent, and where its front breaks open.
    along = np.linspace(0, 1, _LOBES + 1)
    warmth = reaches[:molten, None] * (0.2 + 0.25 * (1 - along) ** 2 + 1.2 * along**14)
    overflows = softened((height_m < 0).astype(np.float32), cells // 4, 1).clip(0, 1)  # from the lakes
    depths = blurred(tally(flows[:, :erupted], np.ones(1), cells)) + 3 * overflows
    open_count = int(np.ceil(amount * _FISSURES))
    embers = _embers(random, fissures[:, :open_count], vigour[:open_count])
    return Eruptions(embers, depths, tally(flows[:, :molten], warmth, cells), int(random.integers(2**31)))


def _fissures(seed: int, random: np.random.Generator, unrest: Floats, height_m: Floats) -> Floats:
    """Paths that keep to the restless crust, and run along it."""
    cells = unrest.shape[-1] - 1
    moods = noise_faces(seed, "unrest", Spectrum(3, 3), cells)
    chances = ((unrest.clip(0, 1) ** 2 + 0.015) * np.exp(0.7 * moods) * (0.1 + (height_m > 0))).ravel()
    sites = np.searchsorted(
        chances.cumsum(dtype=np.float64), random.random(_FISSURES) * chances.sum(dtype=np.float64)
    )
    starts = shaken(random, face_directions(cells).reshape(3, -1)[:, sites], 0.006)
    strike = cross(face_directions(cells), gradient(softened(unrest, 16, 1) + 0.01 * moods))
    strides = _KINK_RADIANS * random.uniform(0.3, 1.3, (_KINKS, _FISSURES))
    return walks(random, starts, strike, strides, 0.45, 0.12)


def _embers(random: np.random.Generator, fissures: Floats, vigour: Floats) -> Spots:
    """Some lengths of a fissure fountain, and others have crusted over."""
    places = traced(fissures, _CRACK_PIECES)
    lengths = np.linalg.norm(np.diff(fissures), axis=0) / _KINK_RADIANS
    heat = (
        vigour[:, None] * np.hanning(_KINKS + 2)[1:-1] * lengths * random.lognormal(-0.1, 0.8, lengths.shape)
    )
    heat = (heat[..., None] * random.lognormal(0, 0.5, places.shape[1:])).ravel()
    return Spots(places.reshape(3, -1), np.full(len(heat), _EMBER_RADIANS), heat)
