from dataclasses import dataclass

from ..declaration import Color, Gradient, Section, live, shape

REALISTIC, TOON, PIXEL = "realistic", "toon", "pixel"

_DRAWN = (TOON, PIXEL)
_PALETTE = (
    *("#0b0a1f", "#1c1a3d", "#2f2f5c", "#4b4d78", "#72769a", "#a0a5bf", "#d0d5e4", "#f7f9fc"),
    *("#aee3f7", "#5fc4f2", "#2f8ae0", "#1f56b3", "#16307a"),
    *("#123f47", "#1c6e52", "#2bb5a5", "#35a04f", "#86cc4e"),
    *("#fbe9b7", "#f0c27a", "#c4ad94", "#8f7a70", "#d9914f", "#b0603f", "#7d3b3f", "#4a2440"),
    *("#6b3a94", "#d65fa5", "#b8263c", "#f0522b", "#ff9b21", "#ffdc4a"),
)


@dataclass(frozen=True)
class Style(Section):
    """Draws any body as a cartoon or as pixel art, from its own shapes and colours."""

    panel = "Style"
    since = 3
    mode: str = shape(
        REALISTIC,
        "How the body is drawn",
        choices={
            REALISTIC: "As a spacecraft would photograph it",
            TOON: "Flat colours, stepped light and a bold rim",
            PIXEL: "Pixel art in a fixed palette",
        },
        headline="Style",
    )
    pixels: int = live(
        96,
        "Pixels across the disc, rounded down to an even number",
        low=8,
        high=1024,
        soft_high=256,
        moves_shells=True,
        styles=(PIXEL,),
    )
    detail: int = shape(
        48,
        "Texels along a cube face. Fewer give bolder shapes",
        low=8,
        high=512,
        soft_high=160,
        styles=_DRAWN,
    )
    boldness: float = live(
        1.0,
        "How far the body's colours are lightened and saturated. At 0 they are used as they are",
        low=0,
        high=1,
        styles=_DRAWN,
    )
    steps: int = live(
        4, "Levels of light, from night to noon", low=2, high=8, label="Light Steps", styles=_DRAWN
    )
    shadow_color: Color = live(
        "#1f1a52", "Colour that everything fades toward at night", label="Shadows", styles=_DRAWN
    )
    bands: int = live(
        5,
        "Solid colours in rock, a giant's clouds and rings",
        low=2,
        high=16,
        label="Color Bands",
        styles=_DRAWN,
    )
    relief: float = live(
        0.5,
        "How much of the slopes is picked out in light and shade",
        low=0,
        high=1,
        only_for="solid",
        styles=_DRAWN,
    )
    flat_above: float = live(
        0.0,
        "On a mesh of under 25,000 faces, ground steeper than this is shaded flat. At 0 all of it is",
        low=0,
        high=90,
        unit="°",
        only_for="planet",
        styles=(TOON,),
    )
    speckles: float = live(0.5, "Dots on green ground", low=0, high=1, only_for="solid", styles=(TOON,))
    rim: float = live(
        0.07,
        "Width of the rim of air, or of a star's flames, as a share of the radius",
        low=0,
        high=0.3,
        moves_shells=True,
        styles=_DRAWN,
    )
    line_width: float = live(
        0.012,
        "Width of the line around the body, as a share of the radius",
        low=0,
        high=0.1,
        moves_shells=True,
        only_for="planet",
        styles=(TOON,),
    )
    outline: bool = live(
        True, "A line of one pixel around the body and its rings", only_for="planet", styles=(PIXEL,)
    )
    line_color: Color = live("#1c1a3d", "Colour of that line", only_for="planet", styles=_DRAWN)
    dither: float = live(
        0.35, "How far each step of light is chequered into the next", low=0, high=1, styles=(PIXEL,)
    )
    palette: Gradient = live(
        _PALETTE, "The only colours in the picture. Keep the stops evenly spread", styles=(PIXEL,)
    )
