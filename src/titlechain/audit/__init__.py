"""Where a document disagrees with itself, or with the instruments. `auditing.py` has the steps."""
