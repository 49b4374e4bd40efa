"""Every kind of body with every layer on. Run as `bodies.py KIND FILE`, it saves one."""

import os
import sys

import bpy
import pytest

from planetgen.core.settings.schema import SETTINGS
from planetgen.scene.properties import editable_planets
from planetgen.ui.relevance import relevant
from tests.kinds import KINDS, save_kind
from tests.support import coarsely_eroded

STYLED = "toon", "pixel"
_LAYERS = {
    "maps.resolution": 64,
    "mesh.resolution": 16,
    "rings.enabled": True,
    "rings.inner_radius": 1.25,
    "rings.width": 0.3,
    "rings.rocks": 200,
    "rings.rock_size": 0.03,
    "rings.rock_arc": 90,
    "detail.craters": 0.1,
    "style.pixels": 32,
}
_WEATHER = {"clouds.coverage": 0.3, "aurora.brightness": 2, "aurora.extent": 50}


def layers_of(kind):
    return _LAYERS | ({} if kind == "asteroid" else _WEATHER)


def each_kind(*, quick=(), but=()):
    """Parametrises `kind`. All but the quick ones are slow."""
    cases = [
        pytest.param(kind, marks=[] if kind in quick else pytest.mark.slow)
        for kind in KINDS
        if kind not in but
    ]
    return pytest.mark.parametrize("kind", cases)


def isolate(body):
    """Leave the sky and any moon out of the picture."""
    bpy.context.scene.world = None
    for obj in editable_planets():
        obj.hide_render = obj != body.object


def shown_settings(body):
    """Those that the sidebar offers for it."""
    return {setting.key: setting for setting in relevant(body.object, SETTINGS.values())}


@coarsely_eroded()
def save_body(kind, path):
    save_kind(kind, path, layers_of(kind))


if __name__ == "__main__":
    save_body(*sys.argv[1:])
    os._exit(0)  # 4.5 can hang at exit
