"""Corpus generator, label gate and scorers. Standard library only; never imports the product."""
