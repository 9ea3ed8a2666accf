"""A run of questions, which share their open indexes."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import msgspec
from msgspec import Struct

from titlechain.answers.model import Answer
from titlechain.cli.ask_output import print_answer, print_json
from titlechain.cli.run import complain
from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.wording import storable
from titlechain.intake.decoding import decode, split_lines
from titlechain.intake.files import read_file
from titlechain.workbench.answers.asking import Asker, Means
from titlechain.workbench.answers.proving import write_proof

_KEPT_OPEN = 8
_SHAPE = 'Write each line like {"question": "Who owns it?", "sources": ["deeds"]}.'


class _Written(Struct):
    question: str | None = None
    sources: list[str] | str | None = None
    answer: str | None = None
    id: str | int | None = None


class Line(NamedTuple):
    file: str
    number: int
    written: _Written
    sources: list[Path]
    fault: str = ""


def questions_in(file: Path, defaults: Sequence[Path]) -> Iterator[Line]:
    """A source that is not in the working folder is looked for beside the file."""
    text = decode(read_file(file))
    if not text or not text.strip():
        raise TitlechainError(str(file), "it holds no questions", _SHAPE)
    for number, line in enumerate(split_lines(text), 1):
        if not line.strip():
            continue
        try:
            written = msgspec.json.decode(line, type=_Written)
            named = [written.sources] if isinstance(written.sources, str) else written.sources
            sources = [_found(Path(name), file.parent) for name in named or () if name]
        except (ValueError, OSError, RecursionError) as error:
            yield Line(str(file), number, _Written(), [], f"it was not understood ({error})")
            continue
        sources = sources or list(defaults)
        yield Line(str(file), number, written, sources, "" if sources else "it names no sources")


def _found(path: Path, folder: Path) -> Path:
    path.resolve()  # refuses a name that no file can have
    return folder / path if not path.exists() and (folder / path).exists() else path


class Sitting:
    def __init__(self, means: Means, json: bool) -> None:
        self._means, self._json = means, json
        self._open: dict[tuple[Path, ...], Asker] = {}
        self.failed = self.doubted = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for asker in self._open.values():
            asker.close()

    def answer(
        self,
        question: str,
        paths: Sequence[Path],
        given: str | None,
        proof: Path | None = None,
        **more: object,
    ) -> None:
        asker = self._asker(tuple(paths))
        asked = asker.ask(question, given)
        self.doubted |= asked.answer.label != "grounded" or asked.answer.off_topic
        if proof:  # before printing, which a closed pipe would end
            complain(f"Wrote {proof}, with the seal {write_proof(asked, asker.library, proof)}.")
        if self._json:
            print_json(asked.answer, **more)
        else:
            print_answer(asked)

    def answer_line(self, line: Line) -> None:
        """A line that fails still gets its object, so that the output keeps step with the input."""
        written = line.written
        more = {} if written.id is None else {"id": written.id}
        try:
            if line.fault:
                raise TitlechainError("ask", line.fault, _SHAPE)
            self.answer(written.question or "", line.sources, written.answer, None, **more)
        except TitlechainError as error:
            about = "" if error.file == "ask" else f"{error.file}: "
            message = f"{line.file}, line {line.number}: {about}{error.cause}. {error.next_step}"
            complain(f"error: {message}")
            self.failed = True
            if self._json:
                question = written.question or ""
                empty = Answer(question=question, answer="", label="no_answer", basis="passages")
                print_json(empty, **more, error=storable(message))

    def _asker(self, paths: tuple[Path, ...]) -> Asker:
        if not (asker := self._open.pop(paths, None)):
            asker = Asker(paths, self._means)
            for error in asker.library.errors:
                complain(f"error: {error}")
                self.failed = True
        self._open[paths] = asker
        if len(self._open) > _KEPT_OPEN:
            self._open.pop(next(iter(self._open))).close()
        return asker
