"""Where samples lie on the sphere, and how they are joined."""
