"""Operators, panels and menus, and the timer that advances rebuilds."""
