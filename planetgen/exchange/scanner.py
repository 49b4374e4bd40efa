"""Renders a scene onto flat sheets, band by band, with Cycles.

The camera faces a screen of ray portals, which send each ray on toward its own place on the body. So any
projection costs one evaluation of the material a sample, and all its passes come from that one.
"""

import math
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeAlias

import bpy
import numpy as np

from ..compat import COLOR_PASSES, ENGINES, write_passes_plainly
from ..core import exr
from ..core.arrays import Floats
from ..core.baking.sheets import Sheet, blank
from ..core.errors import PlanetError
from ..core.sphere.topology import squares
from ..core.steps import Steps
from ..shading.probe import CLIMATE_PASS, RAY_HEADING, RAY_START, WATER_PASS, portal_material
from .meshes import new_mesh, write_vectors
from .scratch import add_object

DIFFUSE, GLOSSY, EMISSION = COLOR_PASSES
NORMAL, COMBINED = "Normal", "Combined"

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


class Band(NamedTuple):
    sheet: int
    rows: slice
    width: int
    channels: dict[str, Floats]
    """As rendered. Near a pole they have fewer columns than the sheet."""

    def values(self, name: str, channel: str) -> Floats:
        values = self.channels[f"{name}.{channel}"]
        columns = values.shape[1]
        if columns == self.width:
            return values
        left, share = np.divmod((np.arange(self.width) + 0.5) * (columns / self.width) - 0.5, 1)
        before, after = (values.take(left.astype(np.intp) + step, axis=1, mode="wrap") for step in (0, 1))
        return before + (after - before) * share.astype(np.float32)

    def vectors(self, name: str) -> Floats:
        """A pass as (3, rows, columns)."""
        return np.stack([self.values(name, axis) for axis in ("XYZ" if name == NORMAL else "RGB")])


Recipe: TypeAlias = Callable[[Band], np.ndarray]
"""Makes the (rows, columns, channels) texels of one map from a band."""


def channels_of(name: str) -> list[str]:
    return [f"{name}.{axis}" for axis in ("XYZ" if name == NORMAL else "RGB")]


def mapped(
    bands: Generator[Band, None, None], sheets: Sequence[Sheet], recipes: Mapping[str, Recipe]
) -> Steps[dict[str, np.ndarray]]:
    """Each recipe's map, as (sheets, rows, columns, channels)."""
    maps: dict[str, np.ndarray] = {}
    yield 0
    with closing(bands):
        for band in bands:
            for name, recipe in recipes.items():
                texels = recipe(band)
                if name not in maps:
                    maps[name] = blank(sheets, texels.shape[-1], texels.dtype)
                maps[name][band.sheet, band.rows] = texels
            yield (band.sheet + band.rows.stop / sheets[0].height) / len(sheets)
    return maps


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
