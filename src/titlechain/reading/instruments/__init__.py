"""The instruments themselves, read into the same drafts that a runsheet's rows become."""
