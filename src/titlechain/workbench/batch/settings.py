"""The options that decide a result, in a form that can be sent to a worker."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import cached_property, lru_cache

import msgspec

from titlechain.reading.drafts import Field
from titlechain.rulebook.loading import Rulebook, bundled_rulebook
from titlechain.rulebook.model import RulebookFile
from titlechain.workbench.job import Job

_Sent = tuple[RulebookFile, date | None, dict[str, Field], date, str]


class Settings(msgspec.Struct, dict=True):
    """`today` is fixed for a run, so that midnight and a worker's time zone change nothing."""

    chosen: Rulebook | None
    as_of: date | None
    mapped: Mapping[str, Field]
    today: date
    reader: str = "rules"

    @property
    def book(self) -> Rulebook:
        return self.chosen or bundled_rulebook("practice")

    def job(self) -> Job:
        job = Job(self.chosen, self.as_of, self.mapped)
        job.today = self.today
        return job

    @cached_property
    def _sent(self) -> bytes:
        sent = (self.book.file, self.as_of, dict(self.mapped), self.today, self.reader)
        return msgspec.json.encode(sent)

    def __reduce__(self) -> tuple[Callable[[bytes], "Settings"], tuple[bytes]]:
        return _received, (self._sent,)


@lru_cache(maxsize=4)
def _received(sent: bytes) -> Settings:
    """Cached, so that a worker builds the table of labels once and not for each task."""
    file, *rest = msgspec.json.decode(sent, type=_Sent)
    return Settings(Rulebook(file), *rest)  # type: ignore[arg-type]
