"""The materials and modifiers of the ground that Detail for Camera makes."""
