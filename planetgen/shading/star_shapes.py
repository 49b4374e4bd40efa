"""The sheets on which a star's prominences are drawn."""

from .nodes.functions import floor, jitter, saturate, sqrt, turned, vector
from .nodes.geometry import placed, position
from .nodes.graph import node
from .nodes.groups import node_group
from .nodes.sockets import Float, Geometry

SHEET = "prominence_sheet"
"""An attribute: across a sheet from -1 to 1, up it from 0 to 1, and a number that picks its look."""

_SITES = 34
_COLUMNS, _ROWS = 13, 4
_GOLDEN_ANGLE = 2.399963


@node_group
def prominence_sheets(size: Float, share: Float, height: Float, seed: Float) -> Geometry:
    """Two curved sheets cross at each site, so that one faces the camera.

    The sites are spread evenly, or a ray along the limb would cross more sheets than Cycles allows.
    """
    counts = {"Size X": 2, "Size Y": 1, "Vertices X": _COLUMNS, "Vertices Y": _ROWS}
    grid = Geometry(node("GeometryNodeMeshGrid", counts).outputs["Mesh"])
    points = Geometry(node("GeometryNodePoints", {"Count": 2 * _SITES, "Position": (0, 0.5, 0)}).outputs[0])
    copies = Geometry(node("GeometryNodeInstanceOnPoints", {"Points": points, "Instance": grid}).outputs[0])
    sheets = Geometry(node("GeometryNodeRealizeInstances", {0: copies}).outputs[0])

    sheet = floor((Float(node("GeometryNodeInputIndex").outputs[0]) + 0.5) / (_COLUMNS * _ROWS))
    site = floor(sheet / 2)
    chance, own = jitter(vector(site, seed, 0)), jitter(vector(sheet, seed, 1))
    rank, stature, kind = (jitter(vector(site, seed, 2)) + 0.5).xyz
    north = (site + 0.5) * (1.9 / _SITES) - 0.95
    centre = turned(vector(sqrt(1 - north**2), 0, north), "Z", site * _GOLDEN_ANGLE + seed) + chance * 0.4
    first = centre.cross(own * 0.2 + jitter(chance)).normalized()
    along = (first + centre.cross(first) * ((sheet - site * 2) * 3)).normalized()
    tall = height * (stature**2.5 * 0.75 + 0.25) * saturate((share * 1.1 - rank) * 10)

    across, upward, _ = position().xyz
    bow = (across**2 - 0.4 + upward) * own.xyz[0]
    offset = along * (across * (kind**2 * 1.6 + 0.7)) + centre.cross(along) * bow
    where = (centre + offset * tall).normalized() * ((upward * tall + 0.998) * size)
    inputs = {"Geometry": sheets, "Name": SHEET, "Value": vector(across, upward, kind + own.xyz[1] * 0.1)}
    named = Geometry(node("GeometryNodeStoreNamedAttribute", inputs, data_type="FLOAT_VECTOR").outputs[0])
    return Geometry(node("GeometryNodeSetShadeSmooth", {0: placed(named, where)}).outputs[0])
