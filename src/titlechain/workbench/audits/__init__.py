"""Auditing files: the wiring of `titlechain.audit`."""
