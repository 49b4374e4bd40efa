"""The settings of a picture's finish. They belong to a node in the scene's compositor."""

from dataclasses import dataclass

from .declaration import Section, declared_in, live


@dataclass(frozen=True)
class Finish(Section):
    """What a lens and a print add to a render."""

    panel = "Finish"
    bloom: float = live(0.03, "Share of the light that the lens spreads around bright things", soft_high=0.3)
    bloom_size: float = live(0.25, "How far the bloom reaches, as a share of the picture", low=0.02)
    vignette: float = live(0.15, "Share of the light that the corners lose")
    contrast: float = live(1.04, "Contrast about middle grey. 1 changes nothing", low=0.5, high=2)
    saturation: float = live(1.0, "Strength of the colours. 1 changes nothing", high=2)
    warmth: float = live(0.0, "Tints the picture from blue at -1 to amber at 1", low=-1)
    # Last, as only one of the two groups has it, and keys find their socket by position.
    flare: float = live(0.0, "Spikes and ghosts of the sun. At 0 there are none", high=10, soft_high=2)


FINISH_SETTINGS = {setting.key: setting for setting in declared_in(Finish, "finish.")}
FLARE = FINISH_SETTINGS["finish.flare"]
