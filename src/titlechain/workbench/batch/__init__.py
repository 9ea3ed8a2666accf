"""Many files or parcels in one run: on several workers, in order, and resumable."""
