"""Answers from the sources, the checker that labels them, and their proofs."""
