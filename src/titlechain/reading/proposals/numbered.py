"""A source as the numbered lines that a model is shown and cites."""

from collections import defaultdict
from collections.abc import Iterable

from titlechain.evidence.passage import Passage, Span
from titlechain.evidence.source import Source, cell_address

_BETWEEN_CELLS = " | "


class NumberedLines:
    """A text file's are its own lines. A workbook's are its rows, through all of its sheets."""

    def __init__(self, source: Source) -> None:
        self.file = source.file
        self.texts: list[str] = []
        self._passages: list[Passage] = []
        self._of_a_row: dict[tuple[str | None, int], list[int]] = defaultdict(list)
        if source.document or source.lines:
            for line in source.as_document().lines:
                self.texts.append(line.text)
                span = Span(source.file, line.page, line.number, line.text, 0)
                self._passages.append(Passage.of(span))
            self._find_rows_in_text(source)
        else:
            self._add_rows(source)

    def __len__(self) -> int:
        return len(self.texts)

    def numbers(self, spans: Iterable[Span]) -> set[int]:
        own = (span for span in spans if span.file == self.file)
        return {
            number
            for span in own
            for number in (span.cell and self._of_a_row.get((span.sheet, span.line)))
            or (span.line,)
        }

    def line(self, number: int) -> Passage:
        return self._passages[number - 1]

    def passage(self, numbers: Iterable[int]) -> Passage:
        """With a line feed between lines, so that the end of one can be told from a space."""
        return Passage.join((self.line(number).strip() for number in sorted(numbers)), "\n")

    def shown(self, numbers: Iterable[int]) -> str:
        printed = (number for number in sorted(numbers) if self.texts[number - 1].strip())
        return "\n".join(f"L{number}: {self.texts[number - 1]}" for number in printed)

    def _find_rows_in_text(self, source: Source) -> None:
        """A quoted cell may run over several lines, and then rows and lines part company."""
        number = 1
        for row, cells in enumerate(source.sheets[0].rows if source.sheets else (), 1):
            count = 1 + sum(cell.count("\n") for cell in cells)
            self._of_a_row[None, row] = [n for n in range(number, number + count) if n <= len(self)]
            number += count

    def _add_rows(self, source: Source) -> None:
        for sheet in source.sheets:
            for row, cells in enumerate(sheet.rows, 1):
                spans = (
                    Span(source.file, 1, row, text, 0, cell_address(row, column), sheet.name)
                    for column, text in enumerate(cells)
                )
                self._passages.append(Passage.join(map(Passage.of, spans), _BETWEEN_CELLS))
                self.texts.append(" ".join(_BETWEEN_CELLS.join(cells).split()) * any(cells))
                self._of_a_row[sheet.name, row] = [len(self)]
