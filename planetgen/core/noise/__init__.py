"""Seeded noise on the sphere."""
