"""A second, small implementation of TC-9, sharing no code with the product or the generator."""
