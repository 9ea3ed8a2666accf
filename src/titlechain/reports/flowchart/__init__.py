"""The chain as boxes and arrows, laid out once for SVG and PDF."""
