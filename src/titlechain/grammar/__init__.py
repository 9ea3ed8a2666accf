"""What a sentence of a record says: recitals, grants, reservations and deaths."""
