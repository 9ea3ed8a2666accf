"""The events of the log. Each is stored as JSON, so its names and fields never change."""

from msgspec import Struct

from titlechain.answers.keys import Address
from titlechain.answers.model import Answer
from titlechain.record.decisions import Choice
from titlechain.record.instruments import Anchor


class _Event(Struct, frozen=True, kw_only=True, tag_field="event", forbid_unknown_fields=True):
    at: str
    by: str
    summary: str


class Added(_Event, frozen=True, kw_only=True, tag="added"):
    """`source` is unique in the file, and `given_as` is not. Both digests are SHA-256."""

    source: str
    given_as: str
    size: int
    sha256: str
    reading: str


class Reread(_Event, frozen=True, kw_only=True, tag="reread"):
    source: str
    reading: str


class Unread(_Event, frozen=True, kw_only=True, tag="unread"):
    """A file that came with instruments, and may be the link that they lack."""

    given_as: str
    cause: str
    next_step: str
    records: tuple[int, ...]


class Placed(_Event, frozen=True, kw_only=True, tag="placed"):
    """`part` tells the lists of one source apart, and is None for instruments."""

    source: str
    part: str | None
    record: int
    anchors: tuple[Anchor, ...]


class Decided(_Event, frozen=True, kw_only=True, tag="decided"):
    id: str
    reason: str
    record: int | None
    supersedes: str | None
    choice: Choice


class Answered(_Event, frozen=True, kw_only=True, tag="answered"):
    """Since format 2. It changes no examination."""

    address: Address
    answer: Answer


Event = Added | Reread | Unread | Placed | Decided | Answered
