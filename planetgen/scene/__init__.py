"""Owns the datablocks of planets: objects, meshes, images, node groups and drivers."""
