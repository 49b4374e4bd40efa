"""The declaration, validation and storage of settings."""
