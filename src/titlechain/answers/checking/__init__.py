"""The checker: text comparison alone."""
