"""The `benchmark` command."""


def benchmark() -> None:
    """Time this machine on invented records."""
