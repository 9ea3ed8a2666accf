"""Lines and cells as a record of entries."""
