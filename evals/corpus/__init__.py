"""Invented abstracts. Facts are planted first; the page and the key both come from them."""
