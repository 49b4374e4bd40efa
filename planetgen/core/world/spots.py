"""Many small round spots, summed: the lights of towns, or the embers of a lava flow."""

import numpy as np

from ..arrays import Floats, dot
from ..sphere.caps import Caps
from ..sphere.samples import Samples


class Spots:
    def __init__(self, centres: Floats, radii: Floats, peaks: Floats) -> None:
        """Gaussians at (3, N) directions, with radii in radians."""
        self._centres, self._radii, self._peaks = (
            part.astype(np.float32) for part in (centres, radii, peaks)
        )
        self._spread: dict[float, tuple[Caps, Floats, Floats]] = {}

    def __call__(self, samples: Samples) -> Floats:
        """A spot smaller than a sample is spread over it, and dimmed."""
        caps, sharpness, peaks = self._spread_over(samples.spacing)
        total = samples.zeros()
        for batch in caps.near(samples):
            offset = samples.directions.reshape(3, -1).take(batch.samples, axis=1)
            offset -= batch.spread(self._centres[:, batch.caps])
            glow = np.exp(dot(offset, offset) * batch.spread(sharpness[batch.caps])) - np.float32(0.02)
            np.add.at(total.ravel(), batch.samples, glow.clip(0, 1) * batch.spread(peaks[batch.caps]))
        return total

    def _spread_over(self, spacing: float) -> tuple[Caps, Floats, Floats]:
        if spacing not in self._spread:
            radii = np.hypot(self._radii, np.float32(0.5 * spacing))
            dimmed = self._peaks * (self._radii / radii) ** 2
            self._spread = {spacing: (Caps(self._centres, 2 * radii), -1 / radii**2, dimmed)}
        return self._spread[spacing]
