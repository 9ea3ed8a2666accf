"""Sentences as subject, predicate and target triples, with a checklist and a verifier."""
