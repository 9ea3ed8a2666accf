"""What a record states, and what an examination of it returns."""
