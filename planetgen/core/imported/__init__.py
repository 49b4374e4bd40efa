"""Worlds whose base is an image: a height map, or a sketch of the land."""
