"""What is printed side by side, such as the grantor and grantee blocks, put in turn."""

import re
from itertools import groupby

from msgspec.structs import replace

from titlechain.evidence.passage import Passage
from titlechain.evidence.source import Source, Table
from titlechain.reading.instruments.printed import Printed
from titlechain.values.patterns import pattern

_HEAD = r"(?:/\w+)?(?:s|\(s\))?:?"
_LEFT = pattern(rf"[\s|]*(?:grantor|mortgagor|assignor|lessor|party (?:one|1)){_HEAD}[\s|]*")
_RIGHT = pattern(rf"(?:grantee|mortgagee|assignee|lessee|party (?:two|2)){_HEAD}[\s|]*")
_GAP = re.compile(r"\s*\|\s*|\s{2,}")
_CHUNK = re.compile(r"\S+(?: {1,2}\S+|(?<=:) +\S+)*")
_PROSE = re.compile(r"\b[a-z]{2,}\b")
_ENDS_AN_ADDRESS = re.compile(r"\b\d{5}(?:-\d{4})?\W*$")
_A_STAMP = pattern(r"\| *(?:filed|received|recorded)\b")
_MOST_ROWS = 12


def with_cells_in_turn(lines: list[Printed], source: Source) -> list[Printed]:
    """A Word table headed GRANTOR and GRANTEE, column by column."""
    position = {line.line.number: at for at, line in enumerate(lines)}
    lines = list(lines)
    for table in (block for block in source.body if isinstance(block, Table)):
        cells = sorted((cell for row in table.rows for cell in row), key=lambda cell: cell.column)
        numbers = (number for cell in cells for words in cell.paragraphs for number in words.lines)
        order = [position[number] for number in numbers if number in position]
        heads = [lines[at].text for at in sorted(order)[:2]]
        if len(heads) == 2 and _LEFT.fullmatch(heads[0]) and _RIGHT.fullmatch(heads[1]):
            for at, line in zip(sorted(order), [lines[at] for at in order], strict=True):
                lines[at] = line
    return lines


def with_party_blocks_in_turn(lines: list[Printed]) -> list[Printed]:
    result: list[Printed] = []
    at = 0
    while at < len(lines):
        head = _LEFT.match(lines[at].text)
        left: list[Printed] = []
        right: list[Printed] = []
        used = 1
        if head and _RIGHT.fullmatch(lines[at].text, head.end()):
            used = _split_by_spaces(lines[at : at + _MOST_ROWS], head.end(), left, right)
        elif head and head.end() == len(lines[at].text) and at + 1 < len(lines):
            split = _split_by_boxes if lines[at].line.box else _split_by_paragraphs
            used = split(lines[at : at + 2 * _MOST_ROWS], left, right) or 1
        result += [replace(line, after_gap=True) for line in (*left, *right)] or [lines[at]]
        at += used
    return result


def with_ruled_stamps_aside(lines: list[Printed]) -> list[Printed]:
    """A recorder's box that is typed beside the text, behind a rule of bars."""
    result: list[Printed] = []
    for ruled, group in groupby(lines, key=lambda line: line.text.count("|") == 1):
        rows = list(group)
        if not (ruled and len(rows) > 2 and _A_STAMP.search(" ".join(row.text for row in rows))):
            result += rows
            continue
        cuts = [(row, row.text.index("|")) for row in rows]
        text = Passage.join(row.passage.cut(0, at).strip() for row, at in cuts)
        right = [replace(row, passage=row.passage.cut(at + 1), marginal=True) for row, at in cuts]
        result += [
            part for part in (replace(rows[0], passage=text), *right) if part.text.strip(" -")
        ]
    return result


def parted_at_wide_gaps(lines: list[Printed]) -> list[Printed]:
    """A typed line that holds a heading and a stamp, or two signatures, is two lines."""
    parted: list[Printed] = []
    for line in lines:
        chunks = [chunk.span() for chunk in _CHUNK.finditer(line.text)]
        if len(chunks) < 2 or line.line.box or len(_PROSE.findall(line.text)) > 3:
            parted.append(line)
            continue
        parted += [
            replace(line, passage=line.passage.cut(*chunk), after_gap=line.after_gap or n > 0)
            for n, chunk in enumerate(chunks)
        ]
    return parted


def _split_by_spaces(
    rows: list[Printed], column: int, left: list[Printed], right: list[Printed]
) -> int:
    for count, row in enumerate(rows):
        ends = [gap.end() for gap in _GAP.finditer(row.text) if gap.end() > column // 2]
        split = min(ends, key=lambda end: abs(end - column), default=len(row.text))
        if count > 1 and ((row.after_gap and not ends) or (not ends and split > column)):
            return count
        for side, part in ((left, row.passage.cut(0, split)), (right, row.passage.cut(split))):
            side += [replace(row, passage=part.strip(" |"))] if part.strip(" |") else []
    return len(rows)


def _split_by_paragraphs(rows: list[Printed], left: list[Printed], right: list[Printed]) -> int:
    """Both headings, then both blocks, as a table comes out of Word or a text export."""
    if not _RIGHT.fullmatch(rows[1].text.strip()):
        return 0
    later = range(3, len(rows))
    second = next((n for n in later if _ENDS_AN_ADDRESS.search(rows[n - 1].text)), None)
    second = second or next((n for n in later if rows[n].after_gap), None)
    if second is None:
        return 0
    left += [rows[0], *rows[2:second]]
    right += [rows[1], rows[second]]
    return second + 1


def _split_by_boxes(rows: list[Printed], left: list[Printed], right: list[Printed]) -> int:
    first, second = rows[0].line.box, rows[1].line.box
    if not (first and second and _RIGHT.fullmatch(rows[1].text) and second.left > first.right):
        return 0
    # Headings may be centred over their blocks, so the gutter can lie well left of the second.
    gutter = max((first.right + second.left) / 2 - 20, first.right)
    for count, row in enumerate(rows):
        box = row.line.box
        if not box or row.sheet != rows[0].sheet or (box.left < gutter and box.right > second.left):
            return count
        (left if box.left < gutter else right).append(row)
    return len(rows)
