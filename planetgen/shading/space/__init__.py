"""The shader of a World: stars, a galaxy and nebulae."""
