"""Gathers tiles into boxes that are each sampled at once: few boxes, with few tiles that nobody asked for."""

import numpy as np

from ..arrays import Ints

MOST_TILES = 128
"""In one box. Its arrays then stay near the processor's cache, and its slice of time is short."""
_OVERHEAD = 24  # sampling a box of any size costs as much as this many more tiles


def boxes_around(places: Ints) -> list[tuple[range, range]]:
    """The rows and the columns of boxes that hold the tiles at these (2, N) rows and columns of one face."""
    if not places.size:
        return []
    rows, columns = (range(index.min(), index.max() + 1) for index in places)
    whole, area = [(rows, columns)], len(rows) * len(columns)
    if area <= min(places.shape[1] + _OVERHEAD, MOST_TILES):
        return whole
    _, first, second = min((_best_cut(places, axis) for axis in (0, 1)), key=lambda cut: cut[0])
    parts = boxes_around(first) + boxes_around(second)
    return whole if area <= MOST_TILES and _cost(whole) <= _cost(parts) else parts


def _cost(boxes: list[tuple[range, range]]) -> int:
    return sum(len(rows) * len(columns) + _OVERHEAD for rows, columns in boxes)


def _best_cut(places: Ints, axis: int) -> tuple[float, Ints, Ints]:
    """About what the two sides would cost, and the places on each."""
    places = places.take(places[axis].argsort(), axis=1)
    costs = _running_costs(places)[:-1] + _running_costs(places[:, ::-1])[-2::-1]
    costs[np.diff(places[axis]) == 0] = np.inf
    count = costs.argmin() + 1
    return costs[count - 1], places[:, :count], places[:, count:]


def _running_costs(places: Ints) -> np.ndarray:
    """Of the box around the first place, the first two, and so on."""
    high, wide = np.maximum.accumulate(places, axis=1) - np.minimum.accumulate(places, axis=1) + 1
    return high * wide + _OVERHEAD * np.ceil(high * wide / MOST_TILES)
