"""Stream-power erosion with slope creep and sediment, and the rivers and lakes that it leaves."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..settings.sections.erosion import Erosion
from ..sphere.graph import Graph
from ..steps import Steps, portion
from .drainage import Land, drain

_AGES = 10
_BASIN_NODES = 12
_REBOUND = 0.55
_LAKE_DEPTH_M, _SALT_DEPTH_M = 10, 260


@dataclass(frozen=True, eq=False)
class Eroded:
    """Values at the nodes of a graph. Flows are millimetres a year over one average node."""

    height_m: Floats
    receivers: Ints
    flow: Floats
    catchment: Floats
    """The area that drains through each node, in average nodes."""
    evaporated: Floats
    lake_depth_m: Floats
    """Above 0 under a lake. A hollow that evaporates all its inflow is a dry basin instead."""
    dry_depth_m: Floats
    is_sea: np.ndarray


def erode(
    graph: Graph, height_m: Floats, sea_m: float, runoff_mm: Floats, thirst_mm: Floats, erosion: Erosion
) -> Steps[Eroded]:
    """`thirst_mm` is what open water would lose to the air, beyond the rain that falls on it."""
    is_dry = height_m > sea_m
    is_dry[height_m.argmin()] = False  # water must end somewhere, even on a world with no sea
    has_sea = np.isfinite(sea_m)
    draining = is_dry if has_sea else is_dry & ~_basin_bottoms(graph, height_m)
    yield 0
    land = Land(graph, draining)
    yield 1 / (_AGES + 2)
    base = np.float32(max(sea_m, height_m.min()))
    height = (height_m[land.nodes] - base).clip(0, None)
    start, nodes = height, land.nodes
    areas, runoff = _gathering(graph, land, runoff_mm)
    for age in range(_AGES):
        height = height + _rebound(land, start - height)
        # Even deserts are carved, by rare floods.
        wearing = _age(graph, land, height, runoff / 500 + 0.4 * areas, erosion)
        height = yield from portion(wearing, (age + 1) / (_AGES + 2), (age + 2) / (_AGES + 2))
    if not has_sea:
        yield (_AGES + 1) / (_AGES + 2)
        # To find the salt flats, let the basins fill and spill.
        worn, land = np.zeros_like(height_m), Land(graph, is_dry)
        worn[nodes] = height
        yield (_AGES + 1) / (_AGES + 2)
        height, (areas, runoff) = worn[land.nodes], _gathering(graph, land, runoff_mm)
    drainage = yield from portion(drain(land, height), (_AGES + 1) / (_AGES + 2), 1)
    depth = (drainage.spill_m - height - _LAKE_DEPTH_M).clip(0, None)
    thirst = np.where(depth > 0, thirst_mm[land.nodes] * areas, np.float32(0))
    flow = drainage.accumulated(runoff, thirst)
    inflow = runoff + np.bincount(drainage.receivers[: land.count], flow[: land.count], len(flow))
    lakes, flats = _lakes_and_flats(drainage.spill_m, depth, inflow - flow - 0.5 * thirst)

    def everywhere(values: np.ndarray, elsewhere: np.ndarray) -> np.ndarray:
        result = elsewhere.copy()
        result[land.nodes[: land.count]] = values[: land.count]
        return result

    zeros = np.zeros_like(height_m)
    return Eroded(
        everywhere(height + lakes + flats + base, height_m),
        everywhere(land.nodes[drainage.receivers], np.arange(len(height_m))),
        everywhere(flow, zeros),
        everywhere(drainage.accumulated(areas), zeros),
        everywhere(inflow - flow, zeros),
        everywhere(lakes, zeros),
        everywhere(flats, zeros),
        ~is_dry,
    )


def _gathering(graph: Graph, land: Land, runoff_mm: Floats) -> tuple[Floats, Floats]:
    """The area of each node, in average nodes, and the water that runs off it."""
    areas = graph.areas[land.nodes] * np.float32(len(runoff_mm))
    runoff = runoff_mm[land.nodes] * areas
    runoff[land.count :] = 0
    return areas, runoff


def _basin_bottoms(graph: Graph, height_m: Floats) -> np.ndarray:
    """The nodes that are the lowest for a long way around. Without a sea, rivers cut down to these."""
    lowest = height_m
    for _ in range(_BASIN_NODES):
        lowest = np.minimum(lowest, lowest.take(graph.neighbours).min(axis=0))
    return lowest == height_m


def _lakes_and_flats(spill_m: Floats, depth_m: Floats, surplus: Floats) -> tuple[Floats, Floats]:
    """Depths of water in the hollows that stay at least half wet, and of salt on the floors of the rest."""
    under = np.flatnonzero(depth_m)
    _, hollow = np.unique(spill_m[under], return_inverse=True)
    is_wet = (np.bincount(hollow, surplus[under]) >= -1)[hollow]
    deepest = np.zeros(len(under), np.float32)
    np.maximum.at(deepest, hollow, depth_m[under])
    lakes, flats = np.zeros((2, len(depth_m)), np.float32)
    lakes[under] = depth_m[under] * is_wet
    flats[under] = (depth_m[under] - np.maximum(deepest[hollow] - _SALT_DEPTH_M, 0)).clip(0, None) * ~is_wet
    return lakes, flats


def _rebound(land: Land, removed: Floats) -> Floats:
    """Crust floats, so a whole region rises when its valleys are emptied. That sharpens the ridges."""
    lift = removed.copy()
    for _ in range(2):
        lift[: land.count] = lift.take(land.neighbours).mean(axis=0)
    return lift.clip(0, None) * np.float32(_REBOUND)


def _age(graph: Graph, land: Land, height: Floats, water: Floats, erosion: Erosion) -> Steps[Floats]:
    """One implicit step of dh/dt = -K sqrt(flow) slope (Braun and Willett 2013), then deposit and creep."""
    drainage = yield from portion(drain(land, height), 0, 0.7)
    flow = drainage.accumulated(water)
    length = graph.distances(land.nodes, land.nodes[drainage.receivers]) / np.float32(graph.spacing)
    power = np.float32(0.26 * erosion.strength) * np.sqrt(flow) / length.clip(0.4, None)
    share = power / (1 + power)
    worn = height.copy()
    for nodes in drainage.levels:
        worn[nodes] += np.minimum(worn[drainage.receivers[nodes]] - worn[nodes], 0) * share[nodes]
    # A river drops sediment in proportion to how much it carries for its flow.
    load = drainage.accumulated((height - worn).astype(np.float32)) / flow
    hollow = np.minimum(drainage.spill_m - height, 1.2 * load + 3)
    worn += np.float32(erosion.sediment) * (0.3 * load * share + 0.8 * hollow)
    dry = worn[: land.count]
    dry += np.float32(0.35 * erosion.creep) * (worn.take(land.neighbours).mean(axis=0) - dry)
    worn[land.count :] = height[land.count :]
    yield 1
    return worn
