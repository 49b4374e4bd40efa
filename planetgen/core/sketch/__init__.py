"""Small pictures of a planet, drawn in NumPy. They follow the shaders, without their fine detail."""
