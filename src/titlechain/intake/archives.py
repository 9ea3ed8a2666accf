"""The members of an xlsx, ods or docx file, read without trusting the sizes that it declares."""

import copy
import io
import zipfile
import zlib
from collections.abc import Iterator

from titlechain.intake.files import LISTED_MEMBER
from titlechain.intake.limits import MAX_ARCHIVE_MEMBERS, over_the_limit

DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_PIECE = 2**20


def open_archive(content: bytes, file: str) -> zipfile.ZipFile:
    if content.count(LISTED_MEMBER) > MAX_ARCHIVE_MEMBERS:
        raise over_the_limit(file, f"{MAX_ARCHIVE_MEMBERS:,} files in an archive")
    return zipfile.ZipFile(io.BytesIO(content))


def unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """All that the member really holds, a megabyte at a time."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is packed in a way that no office program uses")
    endless = copy.copy(member)
    endless.file_size = 2**62
    with archive.open(endless) as stream:
        while piece := stream.read(_PIECE):
            yield piece
