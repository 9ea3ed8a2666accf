"""Sources, the spans that values point at, and the holds and findings about them."""
