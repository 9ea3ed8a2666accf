"""Working in a title file: adding to it, deciding in it and examining it."""
