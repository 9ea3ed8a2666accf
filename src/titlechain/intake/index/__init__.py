"""A county index, read as a stream and grouped on disk."""
