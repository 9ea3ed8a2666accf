"""What a model is asked about a record, and the gate that its answer must pass."""
