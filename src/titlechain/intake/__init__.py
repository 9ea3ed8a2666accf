"""A user's file as lines and cells."""
