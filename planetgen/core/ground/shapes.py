"""The built-in stones, trees and tufts of grass, as triangles. They stand at the origin, in metres."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, normalised, random_stream
from ..noise.gradient import gradient_noise
from ..sphere.topology import connect, vertices_by_face
from ..steps import finish
from .props import TREE_M, TUFT_M, Prop

_VARIANTS = 5
_TWIGS = 6
_BARK = -1.0


class Shape(NamedTuple):
    vertices: Floats
    triangles: Ints
    shades: Floats
    """The share of the sky that each vertex sees, or -1 for bark."""


def shapes_of(kind: Prop, coarseness: int) -> list[Shape]:
    """The same variants at each coarseness, from 0 to 2, with far fewer triangles at each step."""
    random = random_stream(0, kind.name)
    return [_MAKERS[kind](random, coarseness) for _ in range(_VARIANTS)]


def _rock(random: np.random.Generator, coarseness: int) -> Shape:
    """A lump that planes have chipped, a third sunk in the ground."""
    segments = (10, 3, 1)[coarseness]
    up = np.concatenate(
        [directions[:, fresh] for directions, fresh in vertices_by_face("ico", segments)], axis=1
    )
    planes = normalised(random.standard_normal((3, 20)))
    cuts = random.uniform(0.62, 1, (20, 1)) / np.einsum("ak,an->kn", planes, up).clip(0.05, None)
    radii = np.minimum((cuts**-40).sum(axis=0) ** (-1 / 40), 1.15)
    radii *= (1, 1.04, 1.17)[coarseness]  # as fewer faces cut further into the lump
    points = up * radii + random.uniform(0, 99, (3, 1))
    radii *= 1 + sum(
        gradient_noise((points * scale).astype(np.float32)) * 0.07 / scale for scale in (1.7, 3.6, 7)
    )
    vertices = (up * radii).T * random.uniform((0.55, 0.45, 0.3), (0.8, 0.6, 0.5)) + (0, 0, 0.1)
    return Shape(
        vertices, finish(connect("ico", segments)).corner_vertices, (0.4 + 2 * vertices[:, 2]).clip(0.3, 1)
    )


def _conifer(random: np.random.Generator, coarseness: int) -> Shape:
    """Drooping boughs, each a row of sprays."""
    boughs, sprays = 170, 16
    rise = random.uniform(0, 1, boughs) ** 1.15
    angle, reach = (
        random.uniform(0, 2 * np.pi, boughs),
        (1.03 - rise) ** 0.9 * random.uniform(0.11, 0.22, boughs),
    )
    along = random.uniform(0.1, 1, (sprays, boughs)) ** 0.7
    heights = 0.1 + 0.9 * rise - reach * along * (0.75 - 0.4 * along)
    centres = np.stack([np.cos(angle) * reach * along, np.sin(angle) * reach * along, heights], axis=-1)
    sizes = np.broadcast_to(0.026 - 0.015 * rise, along.shape).reshape(-1, 1, 1)
    spread = np.moveaxis(normalised(random.standard_normal((3, along.size, 3))), 0, -1)
    corners = centres.reshape(-1, 1, 3) + spread * sizes * (1.33, 1.33, 0.98)
    shades = (0.25 + 0.75 * along) * (0.55 + 0.45 * rise)
    if not coarseness:
        bearings = np.broadcast_to(angle, along.shape).reshape(-1, 1)
        corners, shades = _twigs(centres.reshape(-1, 1, 3), bearings, sizes), np.repeat(shades, _TWIGS)
    return _joined(
        _foliage(corners, shades, (1, 7, 47)[coarseness]),
        _limb(np.array([0, 0, -1]), np.array([0, 0, TREE_M]), 0.2),
    )


def _twigs(centres: Floats, bearings: Floats, sizes: Floats) -> Floats:
    """From near, a spray is a fan of slender twigs that point along its bough and hang from it."""
    random, count = random_stream(0, "twigs"), (len(centres), _TWIGS)
    turn, dip = bearings + random.normal(0, 0.85, count), random.normal(0.55, 0.5, count)
    ahead = np.stack([np.cos(turn) * np.cos(dip), np.sin(turn) * np.cos(dip), -np.sin(dip)], axis=-1)
    aside = np.cross(ahead, random.standard_normal(ahead.shape))
    aside *= 0.15 * sizes / np.linalg.norm(aside, axis=-1, keepdims=True)
    roots = centres + random.standard_normal(ahead.shape) * sizes * (0.4, 0.4, 0.22) - ahead * sizes * 0.4
    return np.stack([roots - aside, roots + aside, roots + ahead * sizes * 1.15], axis=2).reshape(-1, 3, 3)


def _broadleaf(random: np.random.Generator, coarseness: int) -> Shape:
    """Clumps of leaves on limbs that fan out from one trunk."""
    clumps, leaves = 60, 150
    outward = normalised(random.standard_normal((3, clumps)) + np.array([[0], [0], [0.35]]))
    centres = (outward * random.uniform(0.55, 1, clumps)).T * random.uniform((0.25, 0.25, 0.33), 0.38) + (
        0,
        0,
        0.52,
    )
    around = normalised(random.standard_normal((3, clumps, leaves))) * random.uniform(0.3, 1, leaves) ** 0.5
    places = centres[:, None] + np.moveaxis(around, 0, -1) * random.uniform(0.06, 0.115, (clumps, 1, 1)) * (
        1,
        1,
        0.7,
    )
    corners = places.reshape(-1, 1, 3) + random.standard_normal((clumps * leaves, 3, 3)) * 0.0085
    shades = (0.62 + 0.22 * outward[2, :, None] + 0.25 * around[2]) * random.uniform(0.8, 1.2, (clumps, 1))
    fork = np.array([0, 0, 0.25 * TREE_M])
    limbs = (_limb(fork * 0.8, centre * TREE_M, 0.13) for centre in centres[: (10, 4, 0)[coarseness]])
    return _joined(
        _foliage(corners, shades, (1, 13, 110)[coarseness]),
        _limb(np.array([0, 0, -1]), 2.5 * fork, 0.36),
        *limbs,
    )


def _grass(random: np.random.Generator, coarseness: int) -> Shape:
    """Blades of two triangles, which lean out of a few clumps."""
    blades = 150
    roots = random.normal(0, 0.16, (10, 3))[random.integers(10, size=blades)] + random.normal(
        0, 0.025, (blades, 3)
    )
    roots[:, 2] = -0.03
    lean, tall = (
        random.normal(0, 0.36, (blades, 3)) * (1, 1, 0),
        random.uniform(0.35, 1, (blades, 1)) * TUFT_M,
    )
    knees, tips = roots + (0.3 * lean + (0, 0, 0.65)) * tall, roots + (lean * 1.3 + (0, 0, 1)) * tall
    step = (1, 4, 13)[coarseness]
    side = np.cross(normalised(lean.T).T, (0, 0, 0.004 * step))
    corners = np.concatenate(
        [np.stack([end, knees - side, knees + side], axis=1)[::step] for end in (roots, tips)]
    )
    return _loose(corners, np.repeat([[0.35, 0.8, 0.8], [1.1, 0.8, 0.8]], len(corners) // 2, axis=0))


def _foliage(corners: Floats, shades: Floats, step: int) -> Shape:
    """One leaf in each `step`, grown to cover as much as they all did."""
    kept = corners[::step]
    middles = kept.mean(axis=1, keepdims=True)
    return _loose((middles + (kept - middles) * step**0.5) * TREE_M, shades.reshape(-1, 1)[::step])


def _limb(start: Floats, end: Floats, radius: float) -> Shape:
    """A five-sided spike."""
    angles = np.linspace(0, 2 * np.pi, 6)
    ring = start + radius * np.stack([np.cos(angles), np.sin(angles), 0 * angles], axis=1)
    return _loose(np.stack([ring[:-1], ring[1:], np.broadcast_to(end, (5, 3))], axis=1), np.array(_BARK))


def _loose(corners: Floats, shades: Floats) -> Shape:
    """From (N, 3, 3) triangles that share no vertex."""
    count = 3 * len(corners)
    return Shape(
        corners.reshape(-1, 3),
        np.arange(count).reshape(-1, 3),
        np.broadcast_to(shades, corners.shape[:2]).ravel(),
    )


def _joined(*parts: Shape) -> Shape:
    """Of loose triangles."""
    return _loose(
        np.concatenate([part.vertices for part in parts]).reshape(-1, 3, 3),
        np.concatenate([part.shades for part in parts]).reshape(-1, 3),
    )


_MAKERS: dict[Prop, Callable[[np.random.Generator, int], Shape]] = {
    Prop.ROCK: _rock,
    Prop.CONIFER: _conifer,
    Prop.BROADLEAF: _broadleaf,
    Prop.GRASS: _grass,
}
