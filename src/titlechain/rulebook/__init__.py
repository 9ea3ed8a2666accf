"""The standards, as validated data."""
