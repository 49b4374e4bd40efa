"""Flat maps of a body, as arrays and files."""
