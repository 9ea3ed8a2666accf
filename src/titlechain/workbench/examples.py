"""The bundled examples, copied to where the user can open them."""

from importlib.resources import files
from pathlib import Path

from titlechain.evidence.notices import TitlechainError

_EXAMPLES = ("cedar-draw.csv", "alder-street.pdf")


def save_examples(folder: Path) -> list[Path]:
    contents = {
        folder / name: files("titlechain").joinpath("examples", name).read_bytes()
        for name in _EXAMPLES
    }
    try:
        for target, content in contents.items():
            if target.exists() and target.read_bytes() != content:
                next_step = "Move it, or give another folder."
                raise TitlechainError(str(target), "a different file has this name", next_step)
        folder.mkdir(parents=True, exist_ok=True)
        for target, content in contents.items():
            target.write_bytes(content)
    except OSError as error:
        cause = f"it could not be written ({error.strerror})"
        raise TitlechainError(str(folder), cause, "Give another folder.") from None
    return list(contents)
