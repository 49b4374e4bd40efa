"""The stars, the galaxy and the nebulae, as the maps that a World reads."""
