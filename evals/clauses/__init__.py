"""Training the clause verifier, and scoring it and the extractor."""
