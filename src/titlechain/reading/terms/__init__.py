"""What an entry provides beyond its parties and dates."""
