"""One file a section of settings."""
