"""The rows for craters and the airless presets: a name, a measure in seconds, and what G is divided by."""

from functools import partial

import planetgen

BARE_BALL = {
    "ocean.coverage": 0,
    "continents.height": 0,
    "continents.octaves": 1,
    "mountains.height": 0,
    "body.radius": 1737.4,
    # Even the smallest is wide enough to be drawn at 512, so that none is skipped.
    "craters.smallest": 0.005,
    "craters.small_bias": 2.5,
}
OTHERS = ("mercury", "europa", "io", "asteroid", "hyperion", "cyclops")


def rows(g, median_seconds, add_planet, longest_slice, seeds):
    def craters(count):
        settings = BARE_BALL | {"craters.count": count}
        return median_seconds(
            lambda: planetgen.generate("classic", next(seeds), settings).height_faces(512), 3
        )

    tenth = craters(100_000)
    return [
        ("100,000 craters, 512", lambda: tenth, 8),
        ("A million craters, 512", partial(craters, 1_000_000), g / (10 * tenth)),
        ("Add > Planet > Moon", partial(add_planet, "moon"), 1),
        ("`asteroid` longest slice", partial(longest_slice, "asteroid"), 25),
        ("`europa` longest slice", partial(longest_slice, "europa"), 25),
        *((f"Add > Planet > {name.title()}", partial(add_planet, name), None) for name in OTHERS),
    ]
