"""A small typed builder: arithmetic on sockets makes nodes, and a function makes a group."""
