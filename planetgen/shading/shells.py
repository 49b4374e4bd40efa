"""The modifier: the sea, clouds, air, aurora, rings, corona and lamp as instances, and the coarse preview."""

from collections.abc import Mapping
from math import pi

from bpy.types import Image, NodeTree

from ..core.maps import HEIGHT_MAP
from ..core.surface import LOWEST_RADIUS
from .aurora import HEM
from .cube_map import cube_map
from .materials import SURFACES, solid_sea_material
from .nodes.functions import maximum, tan, value, vector
from .nodes.geometry import (
    in_viewport,
    instance,
    joined,
    new_modifier_group,
    placed,
    position,
    scaled,
    shell,
    switch,
    with_material,
)
from .nodes.graph import building, node
from .nodes.groups import node_group
from .nodes.sockets import Float, Geometry, fixed
from .ring_shapes import ring_shapes
from .settings_group import PREVIEWING
from .sky import SHELL_CLEARANCE
from .star_shapes import prominence_sheets

LAMP_NODE = "lamp"

_COARSE_SEGMENTS, _FINE_SEGMENTS = 48, 128  # the sea and the clouds have a horizon to keep round
_DEPTH_CLEARANCE = 0.002  # in radii, so that Solid view can tell its blue sea from the real one


def new_shells_group() -> NodeTree:
    return new_modifier_group("Planet Shells")


def fill_shells_group(tree: NodeTree, images: Mapping[str, Image]) -> None:
    """Every material sees the planet's own object space. For the air it is flattened with the planet."""
    with building(tree):
        previewing, rough = value(PREVIEWING) * in_viewport(), unit_sphere(fixed(_COARSE_SEGMENTS))
        smooth = switch(previewing, unit_sphere(fixed(_FINE_SEGMENTS)), rough)
        size, radii_per_metre = value("size"), value("radii_per_metre")

        def radius_at(metres: Float) -> Float:
            return size * maximum(1 + metres * radii_per_metre, LOWEST_RADIUS)

        coarse = placed(rough, position() * radius_at(_mapped_height(images[HEIGHT_MAP])))
        solid, giant, star = (with_material(coarse, role) for role in SURFACES.values())
        stand_in = switch(value("is_star"), switch(value("is_giant"), solid, giant), star)
        given = Geometry(node("NodeGroupInput").outputs[0])
        # A planet's detail takes the mesh away, and brings a sea of its own.
        is_bare = Float(node("GeometryNodeAttributeDomainSize", {0: given}).outputs["Point Count"]) > 0
        terrain, has_sea = switch(previewing * is_bare, given, stand_in), value("has_sea") * is_bare
        sea_radius = radius_at(value("ocean.level"))
        sea = shell(smooth, sea_radius * (1 - _DEPTH_CLEARANCE * in_viewport()), SURFACES["solid"])
        curtains = joined(
            *(
                shell(rough, size * (1 + value("aurora.height") * share), "aurora_material")
                for share in (HEM, 1)
            )
        )
        air = joined(
            shell(rough, size * (1 + SHELL_CLEARANCE + value("atmosphere.thickness")), "air_material"),
            switch(value("aurora.brightness") > 0, None, curtains),
        )
        sheets = prominence_sheets(
            size, value("star.prominences"), value("star.prominence_height"), value("noise_offset")
        )
        shine = joined(
            shell(rough, size * (1 + value("star.corona_reach")), "corona_material"),
            instance(with_material(sheets, "prominence_material")),
            lamp_instance(),
        )
        shells = joined(
            switch(has_sea, None, sea),
            switch(has_sea * in_viewport(), None, shell(rough, sea_radius, solid_sea_material())),
            switch(
                value("has_clouds"),
                None,
                shell(smooth, size * (1 + value("clouds.height")), "cloud_material"),
            ),
            switch(value("is_star"), scaled(air, vector(1, 1, 1 - value("flattening"))), shine),
            switch(value("rings.enabled"), None, ring_shapes(size, images)),
            terrain,
        )
        node("NodeGroupOutput", {0: shells})


def lamp_instance() -> Geometry:
    lamp = node("GeometryNodeObjectInfo", {"As Instance": True}, name=LAMP_NODE, label=LAMP_NODE)
    return Geometry(lamp.outputs["Geometry"])


@node_group
def unit_sphere(segments: Float) -> Geometry:
    """A smooth, equi-angular cube sphere."""
    counts = dict.fromkeys(("Vertices X", "Vertices Y", "Vertices Z"), segments + 1)
    cube = Geometry(node("GeometryNodeMeshCube", {"Size": pi / 2, **counts}).outputs["Mesh"])
    rounded = placed(cube, tan(position()).normalized())
    return Geometry(node("GeometryNodeSetShadeSmooth", {0: rounded}).outputs[0])


def _mapped_height(height_map: Image) -> Float:
    at = cube_map(position(), value("map_resolution"))
    uv = (at.place + 0.5) * at.texel_size
    level = Float(node("GeometryNodeImageTexture", {"Image": height_map, "Vector": uv}).outputs["Color"])
    return value("lowest") + level * (value("highest") - value("lowest"))
