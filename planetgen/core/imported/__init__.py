"""Reads the image that a world is based on: a height map, or a sketch of the land."""
