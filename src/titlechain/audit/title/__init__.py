"""The checks that only title work needs."""
