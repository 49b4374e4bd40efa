"""Everything that needs only NumPy and the standard library."""
