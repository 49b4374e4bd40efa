from dataclasses import dataclass

from ..declaration import ImagePath, Section, live
from .style import REALISTIC


@dataclass(frozen=True)
class OwnMaps(Section):
    """Your own equirectangular maps, in place of what the planet makes."""

    panel = "Your Maps"
    only_for = "solid"
    styles = (REALISTIC,)
    since = 3
    color: ImagePath = live(
        "", "The colour of the land, sea and ice, or of a giant's cloud tops", only_for="planet"
    )
    clouds: ImagePath = live(
        "", "White or opaque where there is cloud. It fades away as the cloud cover falls from 0.5 to 0"
    )
    night: ImagePath = live("", "Lights that show on the dark side")
