"""Writing a file whole or not at all, and never over an input."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from titlechain.evidence.notices import TitlechainError


def write_whole(target: Path, content: bytes) -> None:
    with drafted(target) as draft, draft.open("xb") as file:
        file.write(content)


@contextmanager
def drafted(target: Path) -> Iterator[Path]:
    """A path to write, which takes the target's place once it is whole."""
    draft = target.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise TitlechainError(
            str(target),
            f"it could not be written ({error.strerror})",
            "Close it if it is open in another program, or choose another place.",
        ) from None
    finally:
        draft.unlink(missing_ok=True)


def check_output_path(target: Path, endings: Sequence[str], inputs: Iterable[Path]) -> None:
    if target.suffix.lower() not in endings:
        raise TitlechainError(
            str(target),
            "the format is not known from this ending",
            f"End the name with {', '.join(endings)}.",
        )
    if not target.parent.is_dir():
        raise TitlechainError(
            str(target), "its folder does not exist", "Create the folder, or choose another."
        )
    if target.exists() and any(source.exists() and source.samefile(target) for source in inputs):
        raise TitlechainError(
            str(target),
            "this is one of the files being examined, and would be replaced",
            "Give it another name or folder.",
        )
