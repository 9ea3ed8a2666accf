"""Exact-match grading of answers against a key. No model and no threshold is involved."""
