"""The ways in which a title file refuses, where the caller must tell them apart."""

from titlechain.evidence.notices import TitlechainError

RESTORE_IT = "Restore the file from a copy made before the change."


class DamagedError(TitlechainError):
    """The file is not as it was written."""


class StaleError(TitlechainError):
    """The log has grown since the writer last looked."""


class StorageError(TitlechainError):
    """The disk, or another program, would not let the file be read or written."""
