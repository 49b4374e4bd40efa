"""Where water flows: down the steepest slope, and out of each hollow by its lowest pass."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, random_stream
from ..sphere.graph import Graph
from ..steps import Steps, portion


class Land:
    """The nodes above the sea, numbered first, and then the sea nodes on their shore."""

    def __init__(self, graph: Graph, is_dry: np.ndarray) -> None:
        dry = np.flatnonzero(is_dry)
        around = graph.neighbours[:, dry]
        touched = np.zeros(len(is_dry), bool)
        touched[around] = True
        self.count = len(dry)
        self.nodes: Ints = np.concatenate([dry, np.flatnonzero(touched & ~is_dry)])
        numbers = np.empty(len(is_dry), np.intp)
        numbers[self.nodes] = np.arange(len(self.nodes))
        self.neighbours: Ints = numbers[around]
        self.nearness = np.stack(
            [graph.spacing / graph.distances(dry, others).clip(graph.spacing / 4) for others in around]
        )
        """(8, count): about one over the distance to each neighbour, in spacings."""
        # Some rock is weaker, which keeps a river on an even slope from running along the grid.
        self.nearness *= 1 - np.float32(0.7) * random_stream(0, "weak rock").random(around.shape, np.float32)


@dataclass(frozen=True)
class Drainage:
    receivers: Ints
    """The node that each flows to. The sea flows to itself."""
    spill_m: Floats
    """The level to which water would rise over each node before it escaped."""
    levels: Sequence[Ints]
    """The dry nodes, grouped by their number of steps from the sea."""

    def accumulated(self, amounts: Floats, losses: Floats | None = None) -> Floats:
        """What leaves each node: its own amount and all from upstream, less its loss."""
        totals = amounts.copy()
        for nodes in reversed(self.levels):
            if losses is not None:
                totals[nodes] = np.maximum(totals[nodes] - losses[nodes], 0)
            np.add.at(totals, self.receivers[nodes], totals[nodes])
        return totals


def drain(land: Land, height_m: Floats) -> Steps[Drainage]:
    receivers = np.arange(len(height_m))
    own = height_m[: land.count]
    steepest = np.zeros_like(own)
    for neighbours, nearness in zip(land.neighbours, land.nearness, strict=True):
        slope = (own - height_m.take(neighbours)) * nearness
        np.copyto(receivers[: land.count], neighbours, where=slope > steepest)
        np.maximum(steepest, slope, out=steepest)
    yield 0.2
    spill = yield from portion(_breach_hollows(land, height_m, receivers), 0.2, 0.8)
    yield 0.8
    _, steps = _follow(receivers)
    order = np.argsort(steps.astype(np.uint16), kind="stable")
    return Drainage(receivers, spill, np.split(order, np.bincount(steps).cumsum()[:-1])[1:])


def _follow(receivers: Ints) -> tuple[Ints, Ints]:
    """Where each node's water ends, and in how many steps, by doubling the stride."""
    steps = (receivers != np.arange(len(receivers))).astype(np.int32)
    while (further := steps.take(receivers)).any():
        steps += further
        receivers = receivers.take(receivers)
    return receivers, steps


def _breach_hollows(land: Land, height_m: Floats, receivers: Ints) -> Steps[Floats]:
    """Turn the flow from each pit up to its pass (Cordonnier 2019). Returns the spill levels."""
    pits = np.flatnonzero(receivers[: land.count] == np.arange(land.count))
    numbers = np.zeros(len(receivers), np.int32)  # the sea is basin 0
    numbers[pits] = np.arange(1, len(pits) + 1)
    basins = numbers[_follow(receivers)[0]]
    hollow = np.flatnonzero(basins)
    around = land.neighbours.take(hollow, axis=1)
    crossing = basins.take(around) != basins[hollow]
    inner, outer = np.broadcast_to(hollow, around.shape)[crossing], around[crossing]
    passes = np.maximum(height_m[inner], height_m[outer]).astype(np.float64)
    here, there = basins[inner], basins[outer]
    spill, exits = np.full(len(pits) + 1, np.inf), np.zeros(len(pits) + 1, np.intp)
    spill[0] = -np.inf
    changed = np.arange(len(spill)) == 0
    while changed.any():
        yield 0.5
        edges = np.flatnonzero(changed.take(there))
        # Each basin spills a hair above the next, so no two can spill into each other.
        offers = np.maximum(passes[edges], spill[there[edges]] + 1e-4) + 1e-9 * passes[edges]
        before = spill.copy()
        np.minimum.at(spill, here[edges], offers)
        changed = spill < before
        best = edges[(offers == spill[here[edges]]) & changed[here[edges]]]
        exits[here[best]] = best
    nodes, downstream = inner[exits[1:]], outer[exits[1:]]
    while len(nodes):
        following = receivers[nodes]
        receivers[nodes] = downstream
        moving = following != nodes
        nodes, downstream = following[moving], nodes[moving]
    return np.maximum(spill[basins], height_m).astype(np.float32)
