"""Lines of text cut into a header, entries and closing notes."""

import re
from collections import Counter
from functools import cache, partial
from itertools import groupby, islice, pairwise

from titlechain.evidence.passage import Passage
from titlechain.reading.caption import tract_and_opening
from titlechain.reading.drafts import DATES, REFERENCES, SIDES, Draft, Field, Outline
from titlechain.reading.field_names import FieldNames
from titlechain.reading.footnotes import lift_footnotes
from titlechain.reading.labelled import labels_on, read_labelled
from titlechain.reading.limits import check_entries
from titlechain.reading.lines import Line
from titlechain.reading.numbering import Marker, marker_columns, numberings
from titlechain.reading.paragraphs import instrument_sentences, lists_a_deed
from titlechain.reading.prose import read_prose
from titlechain.rulebook.labels import LabelTable
from titlechain.values.dates import find_dates
from titlechain.values.patterns import pattern
from titlechain.values.references import find_references

_LONGEST_ENTRY = 30_000
_BULLET = pattern(r"\s*(?:[•·▪●◦‣]|[-*o+](?=\s))\s*", re.NOFLAG)
_LEADING_YEAR = pattern(r"\s*(?:1[5-9]|20)\d\d(?:--|\s\s|:| - )", re.NOFLAG)


def read_text(lines: list[Line], names: FieldNames, labels: LabelTable) -> Outline:
    lines, footnotes = lift_footnotes(lines)
    outline = _TextReader(names, labels).read(_one_column(lines))
    outline.notes += footnotes
    return outline


def _one_column(lines: list[Line]) -> list[Line]:
    """Entries printed abreast, put one below the other, each with any labels in the margin."""
    if not any(len(marker_columns(line)) > 1 for line in lines if len(line.chunks()) > 1):
        return lines
    bands = [(n, columns) for n, line in enumerate(lines) if (columns := marker_columns(line))]
    width = max(len(line.shape) for line in lines)
    result = lines[: bands[0][0]]
    for (top, columns), (bottom, _) in pairwise([*bands, (len(lines), [])]):
        for start, end in pairwise([*columns, width + 1]):
            for line in lines[top:bottom]:
                kept = Passage.join(
                    (line.passage.cut(0, columns[0]), line.passage.cut(start, end)), ""
                )
                result.append(Line(kept, kept.text))
    return result


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    return [
        list(group) for blank, group in groupby(lines, key=lambda line: line.blank) if not blank
    ]


def _joined(lines: list[Line]) -> Passage:
    return Passage.join(
        line.passage.cut(*chunk) for line in lines if not line.blank for chunk in line.chunks()
    )


def _is_entry(draft: Draft) -> bool:
    sides = sum(bool(draft.get(side)) for side in SIDES) + 2 * bool(draft.get(Field.PARTIES))
    anchors = sum(
        any(draft.get(field) for field in group) for group in ((Field.LABEL,), DATES, REFERENCES)
    )
    short = len(draft.whole.text) < 90 and not draft.get(Field.REMARKS)
    return sides + anchors >= 3 or (
        sides == 2
        and (short or bool(find_dates(draft.whole.text) and find_references(draft.whole.text)))
    )


def _starts_with_a_date(line: Line) -> bool:
    text = line.shape.lstrip()
    found = find_dates(text[:60])
    return bool(found and found[0].start == 0 and found[0].when.year) or bool(
        _LEADING_YEAR.match(text)
    )


class _TextReader:
    def __init__(self, names: FieldNames, labels: LabelTable) -> None:
        self.names, self.labels = names, labels
        self._lists_a_deed = cache(partial(lists_a_deed, labels=labels))  # a line is in many drafts

    def read(self, lines: list[Line]) -> Outline:
        for markers in numberings(lines):
            outline = self._cut_at(lines, markers)
            complete = sum(
                draft.has_both_sides or bool(draft.get(Field.PARTIES)) for draft in outline.drafts
            )
            merged = sum(
                any(code == "entry_unread" for code, _, _ in draft.doubts)
                for draft in outline.drafts
            )
            if complete * 2 >= len(outline.drafts) and (len(outline.drafts) > 1 or not merged):
                return outline
        dated = [
            Marker(n, "", 0)
            for n, line in enumerate(lines)
            if _starts_with_a_date(line)
            and (n == 0 or lines[n - 1].blank or lines[n - 1].indent > line.indent)
        ]
        if len(dated) > 1 and not any(
            _is_entry(self._draft(p)) for p in _paragraphs(lines[: dated[0].line])[1:]
        ):
            outline = self._cut_at(lines, dated)
            if sum(draft.has_both_sides for draft in outline.drafts) * 2 >= len(
                outline.drafts
            ) and sum(bool(d.doubts) for d in outline.drafts) * 2 < len(outline.drafts):
                return outline
        return self._by_paragraph(lines)

    def _cut_at(self, lines: list[Line], markers: list[Marker]) -> Outline:
        check_entries(len(markers), lines[markers[0].line].passage)
        outline = Outline(header=[[line.passage] for line in lines[: markers[0].line]])
        for marker, following in zip(markers, [*markers[1:], None], strict=True):
            block = lines[marker.line : following.line if following else len(lines)]
            block[0] = block[0].erased(0, marker.end)
            if following is None:
                block = self._without_closing_notes(block, outline)
            draft = self._draft(block)
            draft.number = marker.number or None
            draft.whole = draft.whole or lines[marker.line].passage.strip()
            outline.drafts.append(draft)
        return outline

    def _without_closing_notes(self, block: list[Line], outline: Outline) -> list[Line]:
        for number in range(2, len(block)):
            line = block[number]
            if (
                line.blank
                or not block[number - 1].blank
                or not any(not earlier.blank for earlier in block[:number])
            ):
                continue
            hanging = line.indent and any(
                line.indent == other.indent for other in block[1 : number - 1] if not other.blank
            )
            labelled = [
                label
                for label in labels_on(line, self.names)
                if label.field not in (Field.IGNORED, Field.NUMBER)
            ]
            if not hanging and not labelled and _is_entry(self._draft(block[:number])):
                outline.notes += [_joined(paragraph) for paragraph in _paragraphs(block[number:])]
                return block[:number]
        return block

    def _by_paragraph(self, lines: list[Line]) -> Outline:
        outline = Outline()
        blocks: list[list[Line]] = []
        ahead: list[Line] = []  # a heading or half an entry that belongs to the next block
        pieces = [piece for paragraph in _paragraphs(lines) for piece in self._split(paragraph)]
        last = max(
            (n for n, piece in enumerate(pieces) if _is_entry(self._draft(piece))), default=-1
        )
        for number, piece in enumerate(pieces):
            draft = self._draft(piece)
            essentials = {field for field in (Field.LABEL, *SIDES, *DATES) if draft.get(field)}
            previous = self._draft(blocks[-1]) if blocks else None
            completes = (
                previous
                and essentials
                and not any(previous.get(field) for field in essentials)
                and not draft.has_both_sides
            )
            if (
                blocks
                and completes
                and not ahead
                and (essentials != {Field.LABEL} or len(draft.fields) > 1)
            ):
                blocks[-1] += piece
            elif _is_entry(draft) or (ahead and _is_entry(self._draft(ahead + piece))):
                blocks.append(ahead + piece)
                ahead = []
            elif (
                number < last
                and essentials
                and not draft.get(Field.REMARKS)
                and not any(self._draft(pieces[number + 1]).get(f) for f in essentials)
            ):
                ahead += piece
            elif not blocks:
                outline.header += [
                    [line.passage] for line in (*piece, piece[0].erased(0, len(piece[0].shape)))
                ]
            elif (
                number < last
                or piece[0].indent > blocks[-1][0].indent
                or any(label.field is Field.REMARKS for label in labels_on(piece[0], self.names))
            ):
                blocks[-1] += piece
            else:
                outline.notes.append(_joined(piece))
        for block in blocks:
            outline.drafts += self._running_prose(block)
        return outline

    def _split(self, paragraph: list[Line]) -> list[list[Line]]:
        """Several entries with no blank line between: bullets, a repeated label, or one a line."""
        starts = [
            n
            for n, line in enumerate(paragraph)
            if _BULLET.match(line.shape) and line.indent <= paragraph[0].indent + 4
        ]
        opening = [next(iter(labels_on(line, self.names)), None) for line in paragraph]
        fields = [label.field if label else None for label in opening]
        counts = Counter(
            field for field in fields if field in (Field.LABEL, *SIDES, *DATES, *REFERENCES)
        )
        if counts[Field.GRANTOR] > 1 and counts[Field.GRANTEE] > 1:
            leader = next(
                field for field in fields if field and counts[field] == counts[Field.GRANTEE]
            )
            starts = [n for n, field in enumerate(fields) if field is leader]
        elif starts and not any(fields[n] for n in starts):
            paragraph = [
                line.erased(0, bullet.end())
                if n in starts and (bullet := _BULLET.match(line.shape))
                else line
                for n, line in enumerate(paragraph)
            ]
        else:
            margin = min(line.indent for line in paragraph)
            flush = [n for n, line in enumerate(paragraph) if line.indent == margin]
            starts = [n for n in flush if self._draft([paragraph[n]]).has_both_sides]
            wrapped = len(flush) == len(paragraph) and any(
                not re.search(r"[.;)\d]\s*$", paragraph[n - 1].shape)
                and not self._draft([paragraph[n - 1]]).has_both_sides
                for n in starts
                if n > starts[0]
            )
            if len(starts) < 2 or wrapped or len(starts) * 2 < len(flush) - starts[0]:
                starts = [n for n in starts[:1] if self._is_a_header(paragraph[:n])]
            elif len(starts) * 4 > 3 * (len(flush) - flush.index(starts[0])) or len(flush) < len(
                paragraph
            ):
                starts = [n for n in flush if n >= starts[0]]
        return [paragraph[a:b] for a, b in pairwise(sorted({0, *starts, len(paragraph)}))]

    def _is_a_header(self, lines: list[Line]) -> bool:
        _, opening = tract_and_opening([[line.passage] for line in lines if ":" in line.shape])
        return bool(opening) and not any(map(self._draft(lines).get, (Field.LABEL, *SIDES)))

    def _running_prose(self, block: list[Line]) -> list[Draft]:
        """A paragraph that tells of several instruments in turn is several entries."""
        draft = self._draft(block)
        if (
            not any(code == "entry_unread" for code, _, _ in draft.doubts)
            or read_labelled(block, self.names).draft.has_both_sides
        ):
            return [draft]
        passage = _joined(block)
        starts = [
            0,
            *(start for start, _ in instrument_sentences(passage, self.labels)[1:]),
            len(passage.text),
        ]
        if len(starts) == 2 and self._listed_after_the_first(block):
            return [draft]
        drafts = [Draft(whole=passage.cut(start, end)) for start, end in pairwise(starts)]
        for part in drafts:
            read_prose(part.whole, part, self.labels)
        return drafts

    def _draft(self, block: list[Line]) -> Draft:
        labelled = read_labelled(block, self.names)
        draft = labelled.draft
        if labelled.repeated:
            draft.doubts.append(
                (
                    "entry_unread",
                    "This entry runs on into what looks like another",
                    labelled.repeated,
                )
            )
        if labelled.loose:
            prose = _in_reading_order(labelled.loose)
            if len(prose.text) > _LONGEST_ENTRY:
                why = f"This runs to over {_LONGEST_ENTRY:,} characters without a break"
                prose = prose.cut(0, _LONGEST_ENTRY // 10)
                draft.doubts.append(("entry_too_long", why, prose))
            others = instrument_sentences(prose, self.labels)[0 if draft.has_both_sides else 1 :]
            read_prose(prose, draft, self.labels)
            other = prose.cut(*others[0]) if others else self._listed_after_the_first(block)
            if other:
                why = "This entry also tells of another transfer"
                draft.doubts.append(("entry_unread", why, other))
        draft.whole = _joined(block)
        return draft

    def _listed_after_the_first(self, block: list[Line]) -> Passage | None:
        """The second of several lines that each give a deed, in words that were not understood."""
        listed = (line.passage.strip() for line in block if self._lists_a_deed(line.passage))
        return next(islice(listed, 1, None), None) if len(block) > 1 else None


def _in_reading_order(lines: list[Line]) -> Passage:
    """Side-by-side columns are read one after the other; a line that spans them comes last."""
    gutters = Counter(
        line.column(start)
        for line in lines
        for start, _ in line.chunks()[1:]
        if line.shape[max(0, start - 3) : start].strip() in ("", "\t")
        and line.shape[:start].rstrip()[-1:] not in "."
    )
    indents = Counter(line.indent for line in lines if line.indent > 12)
    gutter = max(gutters, key=lambda column: gutters[column] + indents[column], default=None)
    if gutter is None or len(lines) == 1:
        return Passage.join(
            Passage.join(
                (line.passage.cut(*chunk) for chunk in line.chunks()),
                " | " if len(lines) == 1 and "_" not in line.passage.printed else " ",
            )
            for line in lines
        )
    left: list[Passage] = []
    right: list[Passage] = []
    below: list[Passage] = []
    last_row = max(
        n for n, line in enumerate(lines) if line.column(line.chunks()[-1][0]) >= gutter - 1
    )
    for number, line in enumerate(lines):
        for start, end in line.chunks():
            passage = line.passage.cut(start, end)
            sentence = (
                number > last_row
                and re.match(r"[A-Z][\w']+:? (?:[a-z$]|\d)", passage.text)
                and not re.search(r"\b(?:and|et|of)\b", passage.text[:20])
            )
            if below or sentence or line.column(start) < gutter - 1 < line.column(end) - 1:
                below.append(passage)
            else:
                (left if line.column(start) < gutter - 1 else right).append(passage)
    return Passage.join(
        (Passage.join((Passage.join(left), Passage.join(right)), " | "), Passage.join(below)), " . "
    )
