"""The engine: a record and a rulebook in, an examination out. Pure and exact."""
