"""Clauses of files: reading them, judging triples written elsewhere, and training rows."""
