"""Use cases: the only place where the other packages are wired together."""
