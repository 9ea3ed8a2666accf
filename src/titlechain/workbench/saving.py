"""Writing a file whole or not at all, and never over an input."""

import os
import secrets
from collections.abc import Iterable, Sequence
from pathlib import Path

from titlechain.evidence.notices import TitlechainError


def write_whole(target: Path, content: bytes) -> None:
    draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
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
