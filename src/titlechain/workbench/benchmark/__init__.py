"""Timing the product on invented records."""
