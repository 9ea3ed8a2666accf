"""Ways to damage one line of an abstract, and a judge of what is left."""
