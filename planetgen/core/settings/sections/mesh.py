from dataclasses import dataclass

from ..declaration import Section, shape


@dataclass(frozen=True)
class Mesh(Section):
    """The mesh gives the outline and the shadows."""

    panel = "Resolution"
    topology: str = shape(
        "cube",
        "How the sphere is divided",
        choices={"cube": "Six faces of quads", "ico": "Twenty faces of triangles"},
    )
    resolution: int = shape(
        256,
        "Segments along an edge of the cube or icosahedron. "
        "The limit keeps the mesh, 25 million vertices on a cube, within memory",
        low=1,
        high=2048,
        soft_high=1024,
        label="Mesh",
    )
