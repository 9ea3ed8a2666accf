"""Several sources for one tract, read as one record."""
