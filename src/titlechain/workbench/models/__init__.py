"""Reading with a model: asking it, passing its answer through the gate, and showing all three."""
