"""What the borders between plates, and between the older blocks within them, do to the crust."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, bell, dot, random_stream, smoothstep
from ..noise.gradient import gradient_noise
from ..sphere.field import blurred
from .plates import Border, Tectonics

_TERRANES, _TERRANE_REACH = 56, 0.17
_TRANSFORMS = 34  # along two radians of ridge


class Terranes(NamedTuple):
    steps: Floats
    """How much thicker than its neighbours each block is, with a deviation of 1."""
    sutures: Floats
    gulfs: Floats


def terranes(seed: int, points: Floats) -> Terranes:
    """The blocks that continents are made of, at (3, 6, n + 1, n + 1) points. Coasts follow them."""
    random = random_stream(seed, "terranes")
    blocks = Tectonics(random, _TERRANES, points.reshape(3, -1), _TERRANE_REACH)
    steps = random.standard_normal(_TERRANES, np.float32)[blocks.owner]
    widths = random.uniform(0.6, 1.4, (_TERRANES, _TERRANES))
    sutures, gulfs = np.zeros((2, len(steps)), np.float32)
    for border in blocks.borders():
        nodes, distance = border.nodes, border.distance / np.float32(widths[border.plates])
        ridges = 0.75 * bell(distance, 0, 0.024) + 0.45 * bell(distance, 0.06, 0.018)
        ridges += 0.25 * bell(distance, 0.02, 0.08)
        sutures[nodes] = np.maximum(
            sutures[nodes], smoothstep(border.closing, 0.1, 1) * border.presence * ridges
        )
        trough = smoothstep(border.closing, -0.2, -0.9) * border.presence * bell(distance, 0, 0.028)
        gulfs[nodes] = np.maximum(gulfs[nodes], trough)
    steps, sutures, gulfs = (layer.reshape(points.shape[1:]) for layer in (steps, sutures, gulfs))
    return Terranes(blurred(steps, max(points.shape[-1] // 40, 1)), sutures, gulfs)


class BorderRelief:
    """What the plates' borders raise and sink, each from 0 to about 1, at every node."""

    def __init__(
        self, seed: int, points: Floats, thickness: Floats, heights: Floats, widths: Floats, volcanoes: Floats
    ) -> None:
        self._seed, self._points = seed, points
        self._thickness, self._heights, self._widths, self._volcanoes = thickness, heights, widths, volcanoes
        self.accreted, self.ranges, self.arcs, self.trenches, self.spreading, self.rifts, self.shoulders = (
            np.zeros((7, len(thickness)), np.float32)
        )

    def add(self, border: Border, overriding: int) -> None:
        random = random_stream(self._seed, f"border {border.plates}")
        offsets = random.standard_normal(_TRANSFORMS + 1)
        distance = border.distance * np.float32(overriding)
        along = dot(border.strike[:, None], self._points.take(border.nodes, axis=1))
        meeting = smoothstep(border.closing, -0.1, 0.75) * border.presence
        parting = smoothstep(border.closing, 0.1, -0.35) * border.presence
        where = np.flatnonzero(meeting)
        self._meet(border.nodes[where], distance[where], along[where], meeting[where], offsets[0])
        where = np.flatnonzero(parting)
        self._part(border.nodes[where], distance[where], along[where], parting[where], offsets)

    def _meet(self, nodes: np.ndarray, distance: Floats, along: Floats, speed: Floats, shift: float) -> None:
        thickness, heights = self._thickness[nodes], self._heights[nodes]
        distance = distance + 0.0035 * self._volcanoes[nodes]
        colliding, oceanic = smoothstep(thickness, 0.45, 1.2), smoothstep(thickness, -0.45, -0.9)
        width = np.exp(0.42 * self._widths[nodes].clip(-2, 1.4))
        # Subduction piles crust onto the upper plate and swallows the lower, so coasts follow trenches.
        margin = np.tanh((distance - 0.02) / 0.03) * bell(distance, 0, 0.26) * (1 - colliding)
        margin *= speed * (1 - 0.75 * oceanic)
        self.accreted[nodes] += margin * (1.02 - 0.17 * np.sign(margin))
        inward = (distance - 0.035) / width
        # Folds and thrusts run along the border, so this noise is drawn out that way.
        strike = np.stack([along * 8, distance * 33 + 0.45 * heights, 0.4 * heights + np.float32(40 * shift)])
        folds = 1 - np.abs(gradient_noise(strike)).clip(0, 1.6)
        hinterland = smoothstep(inward, 0, 0.04) * smoothstep(inward, 0.24, 0.08) * (width - 0.55).clip(0, 1)
        cordillera = bell(inward, 0.03, 0.028) * (0.5 + 0.25 * folds) + hinterland * (0.36 + 0.26 * folds)
        plateau = smoothstep(distance, -0.04, 0.015) * smoothstep(distance / width, 0.2, 0.04)
        foreland = bell(distance / width, 0.1, 0.17) * folds.clip(0, 1)
        folded = 0.42 * plateau + 0.3 * bell(distance, 0.015, 0.026) + 0.3 * foreland
        ranges = (cordillera + (folded - cordillera) * colliding) * (0.85 + 0.2 * heights)
        _raise(self.ranges, nodes, speed * ranges)
        # Trenches are scalloped into arcs that bulge toward the sinking plate.
        bowed = distance + oceanic * (0.075 * np.abs(np.sin(along * 7 + np.float32(9 * shift))) - 0.04)
        back_arc = 0.25 * bell(bowed, 0.13, 0.03)
        arc = bell(bowed, 0.05, 0.022) * (0.86 + 0.17 * self._volcanoes[nodes]) + back_arc
        _raise(self.arcs, nodes, np.sqrt(speed) * oceanic * arc)
        _raise(self.trenches, nodes, speed * bell(bowed, 0, 0.016))

    def _part(
        self, nodes: np.ndarray, distance: Floats, along: Floats, speed: Floats, offsets: Floats
    ) -> None:
        self.accreted[nodes] -= speed * (0.45 * bell(distance, 0, 0.16) + 0.6 * bell(distance, 0, 0.035))
        _raise(self.rifts, nodes, speed * bell(distance, 0, 0.012))
        _raise(self.shoulders, nodes, speed * bell(distance, 0, 0.06))
        # Transform faults cut the ridge into offset lengths, and trail away from it as scars.
        place = ((along + 1 + 0.02 * np.sin(along * 23)) * (_TRANSFORMS / 2)).clip(0, _TRANSFORMS - 0.01)
        length = place.astype(np.intp)
        before, after = offsets.astype(np.float32)[[length, length + 1]]
        within = place - np.floor(place)
        from_crest = np.abs(distance + 0.028 * (before + (after - before) * smoothstep(within, 0.4, 0.6)))
        scar = bell(within, 0.5, 0.12) * np.abs(after - before).clip(0, 2)
        # The floor sinks as the root of its age (Parsons and Sclater 1977).
        _raise(self.spreading, nodes, np.sqrt(speed) * (1 - np.sqrt(from_crest / 0.42)) * (1 - 0.25 * scar))


def _raise(layer: Floats, nodes: np.ndarray, values: Floats) -> None:
    layer[nodes] = np.maximum(layer[nodes], values)
