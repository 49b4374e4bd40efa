"""The cloud tops of a gas giant."""
