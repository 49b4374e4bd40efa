"""Node groups and materials, written as formulas."""
