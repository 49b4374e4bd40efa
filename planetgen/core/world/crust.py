"""The ground before erosion: thick crust floats high, and plate borders raise and sink it."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, bell, dot, normalised, random_stream, smoothstep
from ..noise.fractal import noise_faces
from ..noise.octaves import Spectrum
from ..settings.sections.plates import Plates
from ..sphere.cube import FRONT, area_quantile, area_share
from ..sphere.field import face_directions, node_directions, softened
from ..steps import Steps, remembered
from .plates import Border, Tectonics, spread_points

_SHELF_M = 190
_RIDGE_CREST_M, _OLD_FLOOR_M = -2500, -5200


@dataclass(frozen=True, eq=False)
class Crust:
    """(6, n + 1, n + 1) arrays."""

    height_m: Floats
    ranges_m: Floats
    """The part of the height that is mountains, young and old."""


class _Turned:
    """The domain of a crust that has been turned about the X axis."""

    cells = 16

    def __init__(self, degrees: float) -> None:
        cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        self._matrix = np.array([[1, 0, 0], [0, cosine, sine], [0, -sine, cosine]], np.float32)

    def __call__(self, cells: int, /) -> Floats:
        return self.of(node_directions(cells))

    def of(self, directions: Floats) -> Floats:
        return np.einsum("ab,b...->a...", self._matrix, directions)


@remembered
def make_crust(seed: int, plates: Plates, coverage: float, cells: int) -> Steps[Crust]:
    turned = _Turned(plates.turn)
    shape = (6, cells + 1, cells + 1)

    def noise(purpose: str, frequency: float, octaves: int, persistence: float = 0.55) -> Floats:
        return noise_faces(
            seed,
            purpose,
            Spectrum(frequency, octaves, persistence=persistence, finest_level=64),
            cells,
            turned,
        ).ravel()

    points = turned.of(face_directions(cells)).reshape(3, -1)
    bent = normalised(points + 0.1 * np.stack([noise(f"plate edges {axis}", 1.5, 4, 0.45) for axis in "xyz"]))
    tectonics = Tectonics(random_stream(seed, "plates"), plates.count, bent)
    yield 0.3
    thickness = _cratons(seed, plates.continents, bent) + 0.6 * noise(
        "crust", 1.5 * (plates.continents / 6) ** 0.2, 5, 0.56
    )
    thickness -= area_quantile(thickness.reshape(shape), coverage or 0.3)
    buoyancy = np.bincount(tectonics.owner, thickness, plates.count) / np.bincount(
        tectonics.owner, minlength=plates.count
    ).clip(1)
    relief = _Relief(
        thickness, noise("range heights", 5, 3), noise("range widths", 3, 2), noise("volcanoes", 12, 2, 0.9)
    )
    for border in tectonics.borders():
        # The lighter plate rides over the other.
        first, second = border.plates
        relief.add(border, 1 if buoyancy[first] > buoyancy[second] else -1)
    yield 0.6
    thickness = thickness + relief.accreted
    folds = noise("old ranges", 1.5, 3, 0.35)
    old = bell(folds, 0, 0.2) * smoothstep(noise("old provinces", 2.2, 2), -0.2, 1.1)
    swells = smoothstep(noise("swells", 2.6, 4), -0.3, 2.1)
    basins = 400 * smoothstep(noise("basins", 2.2, 5, 0.62), -0.3, -2.2)
    young_floor = 0.48 * relief.spreading + 0.6 * softened(relief.spreading.reshape(shape), 16, 2).ravel()
    floor = (
        _OLD_FLOOR_M + (_RIDGE_CREST_M - _OLD_FLOOR_M) * young_floor + 650 * swells - 3300 * relief.trenches
    )
    islands = relief.arcs + _hotspot_chains(seed, plates.hotspots, tectonics, bent)
    yield 0.8

    def heights(coast: float) -> tuple[Floats, Floats]:
        inland = thickness - np.float32(coast)
        continental = smoothstep(inland, -0.55, -0.22)
        interior = smoothstep(inland, -0.02, 0.45)
        platform = _SHELF_M * np.tanh(inland * 3.5) + interior * (
            170 + 1150 * swells - 1100 * relief.rifts - basins
        )
        ranges = plates.mountain_height * relief.ranges * smoothstep(inland, -0.35, 0.15)
        ranges += interior * (3000 * plates.old_ranges * old + 900 * relief.shoulders)
        volcanoes = islands * (5600 - 4300 * continental)
        return floor + (platform - floor) * continental + ranges + volcanoes, ranges + 0.25 * volcanoes

    # Ranges and islands add land, so the coast is found by trial.
    coast = area_quantile(thickness.reshape(shape), coverage or 0.3)
    for _ in range(2):
        flooded = area_share(heights(coast)[0].reshape(shape) < 0)
        aim = area_share(thickness.reshape(shape) < coast) + (coverage or 0.3) - flooded
        coast = area_quantile(thickness.reshape(shape), aim)
    return Crust(*(values.reshape(shape).astype(np.float32) for values in heights(coast)))


def _cratons(seed: int, count: int, points: Floats) -> Floats:
    """About 1 over the cores of the continents and -1 between them."""
    random = random_stream(seed, "cratons")
    nearness = np.zeros(points.shape[1], np.float32)
    for centre in spread_points(
        random, count, FRONT + (0, 0, 0.12) + 0.15 * random.standard_normal(3), tries=3
    ):
        radius = random.uniform(0.7, 1.35) * 1.15 / count**0.5
        # A second lobe makes the continent long rather than round.
        for lobe, size in (
            (centre, radius),
            (normalised(centre + 0.95 * radius * random.standard_normal(3)), 0.65 * radius),
        ):
            cosine = dot(lobe.astype(np.float32)[:, None], points)
            np.maximum(nearness, np.exp((cosine - 1) * np.float32(1.4 / size**2)), out=nearness)
    return 2.6 * nearness - 1


class _Relief:
    """What the borders do to the crust, each from 0 to about 1, at every node."""

    def __init__(self, thickness: Floats, heights: Floats, widths: Floats, volcanoes: Floats) -> None:
        self._thickness, self._heights, self._widths, self._volcanoes = thickness, heights, widths, volcanoes
        self.accreted, self.ranges, self.arcs, self.trenches, self.spreading, self.rifts, self.shoulders = (
            np.zeros((7, len(thickness)), np.float32)
        )

    def add(self, border: Border, overriding: int) -> None:
        nodes, distance = border.nodes, border.distance * np.float32(overriding)
        meeting = smoothstep(border.closing, -0.1, 0.75) * border.presence
        parting = smoothstep(border.closing, 0.1, -0.35) * border.presence
        thickness = self._thickness[nodes]
        colliding, oceanic = smoothstep(thickness, 0.45, 1.2), smoothstep(thickness, -0.45, -0.9)
        width = np.exp(0.33 * self._widths[nodes])
        # Subduction piles crust onto the upper plate and swallows the lower, so coasts follow trenches.
        margin = (
            np.tanh((distance - 0.02) / 0.03)
            * bell(distance, 0, 0.26)
            * (1 - colliding)
            * (1 - 0.75 * oceanic)
        )
        self.accreted[nodes] += meeting * margin * np.where(margin > 0, 0.85, 1.2) - 0.75 * parting * bell(
            distance, 0, 0.16
        )
        cordillera = bell((distance - 0.035) / width, 0.04, 0.034) + 0.45 * bell(
            distance / width, 0.16, 0.04
        ) * (width - 0.6).clip(0, 1)
        plateau = smoothstep(distance, -0.035, 0.015) * smoothstep(distance / width, 0.2, 0.04)
        folded = 0.52 * plateau + 0.42 * bell(distance, 0.015, 0.028)
        ranges = (
            meeting
            * (0.85 * cordillera * (1 - colliding) + folded * colliding)
            * (0.85 + 0.2 * self._heights[nodes])
        )
        arc = meeting**0.5 * oceanic * bell(distance, 0.055, 0.024) * (0.72 + 0.17 * self._volcanoes[nodes])
        for layer, values in (
            (self.ranges, ranges),
            (self.arcs, arc),
            (self.trenches, meeting * bell(distance, 0, 0.018)),
            # The floor sinks as the root of its age (Parsons and Sclater 1977).
            (self.spreading, parting**0.5 * (1 - np.sqrt(np.abs(distance) / 0.7))),
            (self.rifts, parting * bell(distance, 0, 0.014)),
            (self.shoulders, parting * bell(distance, 0, 0.06)),
        ):
            layer[nodes] = np.maximum(layer[nodes], values)


def _hotspot_chains(seed: int, count: int, tectonics: Tectonics, points: Floats) -> Floats:
    """Volcanoes that sink with age as their plate carries them from the plume."""
    random = random_stream(seed, "hotspots")
    chains = np.zeros(points.shape[1], np.float32)
    for _ in range(count):
        plume = normalised(random.standard_normal(3)).astype(np.float32)
        drift = normalised(tectonics.velocity_at(plume))
        near = np.flatnonzero(dot(plume[:, None], points) > 0.9)
        for age in np.append(0, random.uniform(0.02, 0.05, 8).cumsum()):
            apart = points[:, near] - normalised(plume + drift * np.float32(age))[:, None]
            height = random.uniform(0.85, 1.25) * (1 - 1.7 * age)
            chains[near] = np.maximum(chains[near], height * bell(np.sqrt(dot(apart, apart)), 0, 0.017))
    return chains
