"""What an examination says about its sources: holds, findings and errors."""

from msgspec import Struct

from titlechain.evidence.passage import Span


class Hold(Struct, frozen=True):
    """Something that could not be read, or that needs a person's choice."""

    code: str
    entry: str | None
    why: str
    next_step: str
    evidence: tuple[Span, ...] = ()


class Finding(Struct, frozen=True):
    """Worth knowing, but not a break."""

    code: str
    entries: tuple[str, ...]
    why: str


class TitlechainError(Exception):
    """A file or a call that cannot be used. The message gives file, place, cause and next step."""

    def __init__(self, file: str, cause: str, next_step: str, place: str | None = None) -> None:
        super().__init__(file, cause, next_step, place)
        self.file, self.cause, self.next_step, self.place = file, cause, next_step, place

    def __str__(self) -> str:
        where = f"{self.file}, {self.place}" if self.place else self.file
        return f"{where}: {self.cause}. {self.next_step}"


class UnknownHeadingsError(TitlechainError):
    """A table that could be read once these headings are mapped."""

    headings: tuple[str, ...] = ()


class RunStoppedError(TitlechainError):
    """A fault in the disk or the cluster. It ends a run, and no file is to blame for it."""
