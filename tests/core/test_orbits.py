import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planetgen import PlanetError, SettingError
from planetgen.core.gravity import Mover, simulate
from planetgen.core.orbits import GRAVITY, circle_through, period_of
from planetgen.core.settings.motion import MOTION_SETTINGS, TIME_SETTINGS
from planetgen.core.settings.validation import checked_among
from planetgen.core.system import plan_system


def ball(x, mass, centre=None, eccentricity=0.0, apart=0.0):
    """With a centre, it starts at its farthest, that far along +X from it."""
    shape = {
        "orbit.size": apart / (1 + eccentricity),
        "orbit.eccentricity": eccentricity,
        "orbit.periapsis": 180,
    }
    orbit = circle_through(np.array([1, 0, 0])) | shape
    return Mover(np.array([x, 0.0, 0.0]), mass, 0.5, centre, None if centre is None else orbit)


def energies(movers, places, velocities):
    masses = np.array([mover.mass for mover in movers])
    first, second = np.triu_indices(len(movers), 1)
    distances = np.linalg.norm(places[:, first] - places[:, second], axis=2)
    return (velocities**2).sum(axis=2) @ masses / 2 - GRAVITY * (
        masses[first] * masses[second] / distances
    ).sum(axis=1)


def test_the_simulation_keeps_its_energy_and_momenta_for_many_orbits():
    movers = [ball(0, 4), ball(9, 1, 0, 0.6, 9), ball(-40, 0.3), ball(-37, 0.01, 2, 0.1, 3)]
    places, velocities = simulate(movers, 5, 250)
    energy, masses = energies(movers, places, velocities), np.array([mover.mass for mover in movers])[:, None]
    assert 25 * period_of(9 / 1.6, 5) < 5 * 250
    assert np.abs(energy / energy[0] - 1).max() < 1e-6
    assert np.abs((masses * velocities).sum(axis=1)).max() < 1e-12
    assert np.ptp((masses * np.cross(places, velocities)).sum(axis=1), axis=0).max() < 1e-10
    assert np.linalg.norm(places[:, 3] - places[:, 2], axis=1).max() < 4, "the moon stays with its planet"


@settings(max_examples=8)
@given(st.floats(0.1, 3), st.floats(0, 0.7))
def test_a_pair_comes_back_after_keplers_period(mass, eccentricity):
    period = period_of(6 / (1 + eccentricity), 1 + mass)
    places, _ = simulate([ball(0, 1), ball(6, mass, 0, eccentricity, 6)], period / 2, 3)
    assert places[2] == pytest.approx(places[0], abs=0.01)
    assert places[1, 0, 0] - places[1, 1, 0] == pytest.approx(
        6 * (1 - eccentricity) / (1 + eccentricity), abs=0.01
    )


def test_a_hopeless_simulation_is_refused_at_once():
    with pytest.raises(PlanetError, match="same place"):
        simulate([ball(0, 1), ball(0, 1)], 1, 10)
    with pytest.raises(PlanetError, match="limit is"):
        simulate([ball(0, 1e12), ball(5, 1)], 1, 250)


@given(st.integers(0, 2**31 - 1), st.integers(2, 20))
def test_a_system_has_its_bodies_and_none_can_meet(seed, bodies):
    plan = plan_system(seed, bodies)
    members = [plan.star, *plan.star.moons, *(moon for planet in plan.star.moons for moon in planet.moons)]
    assert len({member.name for member in members}) == bodies
    for member in members:
        checked_among(MOTION_SETTINGS, member.motion)
        rings, size = member.settings.rings, member.settings.body.size
        lanes = [(0, size * (rings.inner_radius + rings.width if rings.enabled else 1))]
        lanes += [(plan.belt_radius - plan.belt_width / 2, plan.belt_radius + plan.belt_width / 2)] * (
            member is plan.star
        )
        for moon in member.moons:
            size, eccentricity = moon.motion["orbit.size"], moon.motion["orbit.eccentricity"]
            lanes.append((size * (1 - eccentricity) - moon.reach, size * (1 + eccentricity) + moon.reach))
        assert (np.diff(np.ravel(sorted(lanes))) > 0).all()


def test_worlds_suit_their_distance_and_far_ones_start_coarse():
    for seed in range(4):
        plan = plan_system(seed, 12)
        inner = [
            planet.settings for planet in plan.star.moons if planet.motion["orbit.size"] < plan.belt_radius
        ]
        outer = [planet.settings for planet in plan.star.moons[len(inner) :]]
        assert [world.terrain.source for world in inner[1:] + outer] == ["plates", "noise"] + ["giant"] * 3
        assert any(world.rings.enabled for world in outer)
        assert max(world.maps.resolution for world in outer) < inner[1].maps.resolution
    assert plan_system(3, 12).star.settings == plan.star.settings != plan_system(2, 12).star.settings


@pytest.mark.parametrize(
    ("arguments", "words"),
    [((0, 21), "from 2 to 20"), ((-1, 5), "seed must"), ((0, 5, "moon"), "needs a star")],
)
def test_a_bad_system_is_refused(arguments, words):
    with pytest.raises(SettingError, match=words):
        plan_system(*arguments)


def test_labels_of_motion_fit_the_default_sidebar():
    assert max(len(each.with_unit(each.label)) for each in (MOTION_SETTINGS | TIME_SETTINGS).values()) <= 15
