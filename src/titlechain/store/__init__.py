"""The title file: one SQLite file of sources, their readings and a hash-chained log."""
