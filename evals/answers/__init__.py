"""Scores and benchmarks for `titlechain ask`."""
