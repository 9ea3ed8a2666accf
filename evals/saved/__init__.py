"""The ways in which people save a runsheet or an abstract again."""
