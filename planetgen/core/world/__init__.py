"""One file a process that shapes a world."""
