"""Renders a scene onto flat sheets, band by band, with Cycles.

The camera faces a screen of ray portals, which send each ray on toward its own place on the body. So any
projection costs one evaluation of the material a sample, and all its passes come from that one.
"""

import math
from collections.abc import Generator, Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import bpy
import numpy as np

from ..compat import ENGINES, write_passes_plainly
from ..core import exr
from ..core.baking.sheets import Sheet
from ..core.errors import PlanetError
from ..core.sphere.topology import squares
from ..shading.probe import CLIMATE_PASS, RAY_HEADING, RAY_START, WATER_PASS, portal_material
from .bands import DIFFUSE, EMISSION, GLOSSY, NORMAL, Band
from .meshes import new_mesh, write_vectors
from .scratch import add_object

_SWITCHES = {
    DIFFUSE: "use_pass_diffuse_color",
    GLOSSY: "use_pass_glossy_color",
    EMISSION: "use_pass_emit",
    NORMAL: "use_pass_normal",
}
_BAND_SAMPLES = 2**18  # about a second's work
_FEWEST_ROWS = 4  # that Blender renders
_SCREEN_PITCH = 1.25  # from one sheet's left edge to the next's
_BEYOND_THE_SCREENS = 16


def scanned(
    scene: Any, sheets: Sequence[Sheet], reach: float, samples: int, passes: Iterable[str]
) -> Generator[Band, None, None]:
    """The scene must lie within `reach` of its origin. If it has a World, that is what is seen."""
    _set_up(scene, samples, set(passes))
    width, height = sheets[0].width, sheets[0].height
    step = min(max(_BAND_SAMPLES // (width * samples), _FEWEST_ROWS), height)
    render, camera = scene.render, _add_camera(scene, reach)
    for index, sheet in enumerate(sheets):
        _add_screen(scene, sheet, reach).location = (index * _SCREEN_PITCH * reach, 0, 2 * reach)
    # The last band overlaps the one before it, as it might have too few rows.
    starts = [min(start, height - step) for start in range(0, height, step)]
    bands = [(index, slice(start, start + step)) for index in range(len(sheets)) for start in starts]
    with TemporaryDirectory() as folder:
        render.filepath = str(path := Path(folder, "band.exr"))
        for index, rows in bands:
            columns = sheets[index].columns_in(rows)
            render.resolution_x, render.resolution_y, render.pixel_aspect_x = columns, step, width / columns
            middle = index * _SCREEN_PITCH + 0.5, (rows.start + step / 2) / width
            camera.location = np.multiply((*middle, 2.5), reach)
            bpy.ops.render.render(scene=scene.name, write_still=True)
            if not path.exists():
                raise PlanetError("Cycles could not render the map; the console may say why")
            channels = {name.partition(".")[2]: values for name, values in exr.read(path).items()}
            path.unlink()
            yield Band(index, rows, width, channels)


def _set_up(scene: Any, samples: int, passes: set[str]) -> None:
    render, cycles, layer = scene.render, scene.cycles, scene.view_layers[0]
    render.engine, render.resolution_percentage, render.use_persistent_data = ENGINES["cycles"], 100, True
    render.film_transparent = scene.world is None
    write_passes_plainly(render.image_settings)
    cycles.samples, cycles.max_bounces, cycles.min_transparent_bounces = samples, 0, 4
    cycles.use_denoising = cycles.use_adaptive_sampling = cycles.use_auto_tile = False
    # A lone sample is taken at the texel's centre.
    cycles.pixel_filter_type, cycles.filter_width = "BLACKMAN_HARRIS", 1.3 if samples > 1 else 0.01
    for name, switch in _SWITCHES.items():
        setattr(layer, switch, name in passes)
    for name in passes & {CLIMATE_PASS, WATER_PASS}:
        layer.aovs.add().name = name


def _add_camera(scene: Any, reach: float) -> Any:
    lens: Any = bpy.data.cameras.new("Scanner")
    lens.type, lens.sensor_fit, lens.ortho_scale = "ORTHO", "HORIZONTAL", reach
    lens.clip_start, lens.clip_end = reach / 10, reach * 10
    scene.camera = add_object(scene, "Scanner", lens)
    return scene.camera


def _add_screen(scene: Any, sheet: Sheet, reach: float) -> Any:
    """`reach` wide. Between its nodes rays are blended, which misplaces none by a twentieth of a texel."""
    segments = 4 * math.isqrt(sheet.width)
    # It runs on past the sheet's edges, for the samples that fall beyond them.
    shares = np.arange(-1, segments + 2) / segments
    x, y = np.meshgrid(shares * reach, shares * (reach * sheet.height / sheet.width))
    mesh = new_mesh("Screen", np.stack([x, y, 0 * x], axis=-1), squares(segments + 2, 1))
    start, heading = sheet.rays(shares[None], shares[:, None])
    if scene.world:
        start, heading = start * _BEYOND_THE_SCREENS, -heading
    for name, vectors in (RAY_START, start * reach), (RAY_HEADING, heading):
        write_vectors(mesh, name, vectors.reshape(3, -1).T)
    return add_object(scene, "Screen", mesh, portal_material())
