"""Toon and pixel art. Both paint with emission, so every engine draws the same picture.

Colours here are display-encoded, as a painter's are, until `shown` turns them into light.
"""
