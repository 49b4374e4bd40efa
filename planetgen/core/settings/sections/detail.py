from dataclasses import dataclass

from ..declaration import ImagePath, Section, live


@dataclass(frozen=True)
class Detail(Section):
    """Two tiling textures, projected from three sides and blended by noise to hide repeats."""

    panel = "Surface Detail"
    only_for = "solid"
    scale: float = live(5.0, "Repeats of the textures along one radius", low=0.1, high=10_000, soft_high=50)
    sharpness: float = live(6.0, "How quickly one projection gives way to the next", low=1, high=32)
    blend_scale: float = live(
        7.0, "Higher values switch between the two textures more often", low=0.1, high=1000, soft_high=50
    )
    color_strength: float = live(0.5, "How strongly the textures tint the ground", low=0, high=1)
    bump_strength: float = live(
        0.16, "How strongly the normal maps roughen the ground", low=0, high=4, soft_high=2
    )
    craters: float = live(
        0.0, "Depth of the craters too small for the maps, which show close up", low=0, high=2, soft_high=1
    )
    first_color: ImagePath = live("", "Tiling image that tints the ground. Middle grey changes nothing")
    first_normal: ImagePath = live("", "Tiling normal map, in the OpenGL convention")
    second_color: ImagePath = live("", "Tiling image that alternates with the first")
    second_normal: ImagePath = live("", "Tiling normal map that alternates with the first")
