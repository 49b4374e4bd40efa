"""Hypothesis strategies that follow the settings' declarations."""

import numpy as np
from hypothesis import strategies as st

from planetgen.core.settings.declaration import Kind
from planetgen.core.settings.schema import SETTINGS

seeds = st.integers(0, 2**31 - 1)


def values_of(setting):
    if setting.kind is Kind.LIST:
        return st.lists(st.tuples(*map(values_of, setting.columns)), max_size=3)
    number = st.floats(setting.low, setting.high)
    triple = st.tuples(number, number, number)
    return {
        Kind.INTEGER: st.integers(int(setting.low), int(setting.high)),
        Kind.NUMBER: number,
        Kind.SWITCH: st.booleans(),
        Kind.CHOICE: st.sampled_from(list(setting.choices) or [""]),
        Kind.COLOR: triple,
        Kind.OFFSET: triple,
        Kind.GRADIENT: st.lists(st.tuples(number, triple), min_size=1, max_size=5),
        Kind.IMAGE: st.just(""),
    }[setting.kind]


def some_changes():
    return st.fixed_dictionaries({}, optional={key: values_of(setting) for key, setting in SETTINGS.items()})


def random_directions(count, seed=0):
    vectors = np.random.default_rng(seed).standard_normal((count, 3))
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def texel_directions(rows, columns):
    """(rows, columns, 3): the centres of an equirectangular image's texels, from the south-west."""
    latitude = ((np.arange(rows)[:, None] + 0.5) / rows - 0.5) * np.pi
    longitude = ((np.arange(columns) + 0.5) / columns - 0.5) * 2 * np.pi
    ring = np.cos(latitude)
    return np.stack(
        np.broadcast_arrays(ring * np.cos(longitude), ring * np.sin(longitude), np.sin(latitude)), -1
    )
