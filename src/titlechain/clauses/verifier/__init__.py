"""Three probabilities that a triple is what its source says."""
