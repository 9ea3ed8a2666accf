"""The labelled fields of one entry, wherever they stand on its lines."""

import re
from functools import lru_cache

from msgspec import Struct

from titlechain.evidence.passage import Passage
from titlechain.grammar.sentences import Region, sentences, without_full_stop, without_values
from titlechain.reading.drafts import SIDES, Draft, Field
from titlechain.reading.field_names import FieldNames
from titlechain.reading.lines import Line, is_blank
from titlechain.reading.wrapping import party_separator
from titlechain.values.names import LEGAL_FORMS
from titlechain.values.patterns import pattern

_PUNCTUATED = pattern(
    r"(?:^|(?<=\s\s)|(?<=\t)|(?<=[|;,.] )|(?<=[|;]))[\s>*•-]*([A-Za-z#][\w'/&#()., -]{0,40}?)\s*"
    r"(?:\.{2,}[ .]*:?|(?: \.){2,}:?|_{2,}|:(?!\d\d\b)|=|\s--?(?=\s))\s*",
    re.NOFLAG,
)
_PUNCTUATION = pattern(r"[:=]|\.\.|\. \.|__| - | -- ", re.NOFLAG)
_BEFORE_A_COLON = pattern(r"(?<= )((?:[A-Z][\w'./#]*)(?: [\w'./#]+){0,2}):\s", re.NOFLAG)
_SIDE_THEN_NAME = pattern(r"(grantors?|grantees?|from|to|remarks|notes?)\s(?=(?-i:[A-Z]))")
_A_LABEL = re.compile(r"[A-Z][A-Za-z. ]{0,20}:\s")
_END_OF_A_LABEL = pattern(r"(?:[a-z]+ ){0,2}(?:deed|lease|mortgage|warranty|interest)")
_FREE_TEXT = (Field.REMARKS, Field.RESERVATION)


class Label(Struct, frozen=True):
    field: Field
    start: int
    value_from: int


class _Open(Struct, frozen=True):
    field: Field
    label_column: int
    value_column: int


class Labelled(Struct):
    draft: Draft
    loose: list[Line]  # what no label claimed, still in its columns
    repeated: Passage | None = None  # a second grantor or kind: perhaps another entry


def labels_on(line: Line, names: FieldNames) -> list[Label]:
    return _labels_in(line.shape, line.chunks(), names)


@lru_cache(maxsize=1024)
def _labels_in(shape: str, chunks: tuple[Region, ...], names: FieldNames) -> list[Label]:
    """A line may be tried in several entries, and a source repeats many of its lines."""
    fields = [names.listed(shape[start:end]) if end - start < 42 else None for start, end in chunks]
    if (
        len(chunks) > 1
        and all(fields)
        and (len(chunks) > 2 or set(fields) & set(SIDES) or Field.RECORDED in fields)
    ):
        return [Label(f, start, end) for f, (start, end) in zip(fields, chunks, strict=True) if f]
    found: dict[int, Label] = {}
    is_value = False
    for number, ((start, end), field) in enumerate(zip(chunks, fields, strict=True)):
        if not field or is_value:
            is_value = False
            continue
        text = shape[start:end]
        has_value = number + 1 < len(chunks)
        alone = len(chunks) == 1 and field in (*SIDES, Field.REMARKS) and len(text) > 4
        connector = text.lower().strip("-") in ("to", "unto") and not text.istitle()
        if (has_value or alone or text.endswith(":")) and not connector and ":" not in text[:-1]:
            found[start] = Label(field, start, end)
            is_value = True
    if _PUNCTUATION.search(shape):
        for match in (*_PUNCTUATED.finditer(shape), *_BEFORE_A_COLON.finditer(shape)):
            label = _punctuated(match, names, shape)
            if label and not any(
                other.start <= label.start < other.value_from
                and other.value_from >= label.value_from
                for other in found.values()
            ):
                found[label.start] = label
    if len(found) < 2:
        return list(found.values())
    labels: list[Label] = []
    for label in sorted(found.values(), key=lambda label: label.start):
        inside_remarks = (
            labels
            and labels[-1].field in _FREE_TEXT
            and not re.search(
                r"\S(?:[^.]\s\s|\t|\| ?|; )\s*$", shape[labels[-1].value_from : label.start]
            )
        )
        if not inside_remarks and not (labels and label.start < labels[-1].value_from):
            labels.append(label)
    return labels


def _punctuated(match: re.Match[str], names: FieldNames, shape: str) -> Label | None:
    first = not shape[: match.start(1)].strip(" \t>*•-")
    words = list(re.finditer(r"\S+", match[1]))
    if first and names.listed(re.split(r"\s\s", match[1])[0]) in _FREE_TEXT and "  " in match[1]:
        return None
    if first and (
        field := names.field(match[1])
        if len(words) < 6
        and re.search(r":|\.\.", match[0])
        and not re.search(r"\w{5}\. |, |\s\s", match[1])
        else names.listed(match[1])
    ):
        return Label(field, match.start(1), match.end())
    if not re.search(r"[:=]|\.\.", match[0][len(match[1]) :]):
        return None
    for word in words:
        if field := names.listed(match[1][word.start() :]):
            plain_word = word.start() and (
                not word[0][0].isupper() or field in (Field.PAGE, Field.IGNORED, Field.NUMBER)
            )
            return None if plain_word else Label(field, match.start(1) + word.start(), match.end())
    return None


def read_labelled(lines: list[Line], names: FieldNames) -> Labelled:
    result = Labelled(Draft(), [])
    draft = result.draft
    opened: list[_Open] = []
    stacked = sum(bool(_lone_label(line, names)) for line in lines if len(line.chunks()) == 1) > 3
    for line in _unwrapped(lines, names):
        if line.blank:
            opened = [
                item for item in opened if item.field in _FREE_TEXT or not draft.get(item.field)
            ]
            continue
        wrapped_remark = (
            len(opened) == 1
            and opened[0].field in _FREE_TEXT
            and line.indent > opened[0].label_column + 1
        )
        labels = [] if wrapped_remark and len(line.chunks()) == 1 else labels_on(line, names)
        if stacked:
            awaited = (
                len(opened) == 1
                and not draft.get(opened[0].field)
                and names.listed(line.shape) not in SIDES
            )
            is_value = awaited and opened[0].field is Field.LABEL
            labels = [] if is_value else _lone_label(line, names) or labels
        if (
            not labels
            and not _in_remarks(opened)
            and (bare := _SIDE_THEN_NAME.match(line.shape.lstrip()))
        ):
            field = names.listed(bare[1])
            offset = len(line.shape) - len(line.shape.lstrip())
            if (
                field
                and field not in draft.fields
                and len(bare[1]) > 4
                and not re.search(r"(?i)\b(?:is|was|to|convey\w*)\b", line.shape)
            ):
                labels = [Label(field, offset, offset + bare.end())]
        if not labels:
            _carry_on(line, opened, result)
        elif not is_blank(line.shape[: labels[0].start]):
            _carry_on(line.erased(labels[0].start, len(line.shape)), opened, result)
        if labels:
            columns = [
                _Open(label.field, line.column(label.start), line.column(_value_start(line, label)))
                for label in labels
            ]
            opened = [
                item
                for item in opened
                if item.value_column < columns[0].label_column - 12 and item.field not in _FREE_TEXT
            ] + columns
        for label, following in zip(labels, [*labels[1:], None], strict=False):
            end = following.start if following else None
            value = line.passage.cut_and_strip(label.value_from, end, " |;")
            _store(
                result,
                label.field,
                value.cut(0, len(value.text.rstrip(","))) if following else value,
            )
    _move_later_sentences_to_remarks(draft)
    for side in SIDES:
        if words := draft.get(side).strip(" ,"):
            draft.fields[side] = words.cut(*without_full_stop(words.text, (0, len(words.text))))
    return result


def _value_start(line: Line, label: Label) -> int:
    value = line.shape[label.value_from :].lstrip()
    return len(line.shape) - len(value) if value else label.value_from


def _lone_label(line: Line, names: FieldNames) -> list[Label]:
    """A label on a line of its own, with its value on the next."""
    short = len(line.shape) < 60 and len(line.chunks()) == 1
    field = (
        (names.field if line.shape.isupper() and not line.indent else names.listed)(line.shape)
        if short and ": " not in line.shape.rstrip()
        else None
    )
    return [Label(field, line.chunks()[0][0], len(line.shape))] if field else []


def _move_later_sentences_to_remarks(draft: Draft) -> None:
    """An unlabelled remark may simply follow the last field."""
    for field, value in list(draft.fields.items()):
        if field in _FREE_TEXT or ". " not in value.text:
            continue
        end = sentences(without_values(value.text))[0][1]
        if len(re.findall(r"[A-Za-z]{2,}", without_values(value.text)[end:])) > 2:
            draft.fields[field] = value.cut(0, end).strip()
            draft.add(Field.REMARKS, value.cut(end))


def _unwrapped(lines: list[Line], names: FieldNames) -> list[Line]:
    """Fields run together as a paragraph wrap anywhere, so its lines are read as one."""
    written = [line for line in lines if not line.blank]
    if any(len(line.chunks()) > 1 for line in written) or not any(
        re.search(r"[;,.|] [A-Z][\w ./]{1,24}:", line.shape) for line in written
    ):
        return lines
    run_in = [
        line
        for line in written
        if sum(
            label.field not in _FREE_TEXT and label.start > line.indent + 2
            for label in labels_on(line, names)
        )
    ]
    unknown_label = any(
        _A_LABEL.match(line.shape.lstrip()) and not labels_on(line, names) for line in written
    )
    if not run_in or unknown_label:
        return lines
    passage = written[0].passage.strip()
    for line in written[1:]:
        starts_a_field = any(
            label.start <= line.indent for label in labels_on(line, names)
        ) and not re.search(r"[;,.|]$|; [A-Z]\w*$", passage.text)
        passage = Passage.join((passage, line.passage.strip()), "; " if starts_a_field else " ")
    return [Line(passage, passage.text)]


def _in_remarks(opened: list[_Open]) -> bool:
    return bool(opened) and opened[-1].field in _FREE_TEXT


def _store(result: Labelled, field: Field, value: Passage) -> None:
    draft = result.draft
    if field in (Field.LABEL, *SIDES) and draft.get(field) and value:
        numbered = field is Field.LABEL and not re.search(r"[A-Za-z]{3}", value.text)
        listed_together = field in SIDES and list(draft.fields)[-1] is field
        if numbered:
            field = Field.INSTRUMENT_NUMBER
        elif not listed_together:
            result.repeated = result.repeated or value
            return
    draft.add(field, value, "; " if field in (*SIDES, *_FREE_TEXT) else " ")


def _carry_on(line: Line, opened: list[_Open], result: Labelled) -> None:
    """An unlabelled stretch continues the field above it, if it stands where a wrap would."""
    draft = result.draft
    if len(opened) == 1 and opened[0].field in _FREE_TEXT:
        draft.add(opened[0].field, line.passage.strip())
        return
    rest = line
    for start, end in line.chunks():
        column = line.column(start)
        above = [item for item in opened if item.label_column <= column + 1]
        if not above:
            continue
        item, text = above[-1], line.passage.cut(start, end)
        so_far = draft.get(item.field).text
        hangs = item.label_column < column <= item.value_column + 6 or item.field in _FREE_TEXT
        unfinished = (
            re.search(r"(?i)(?:,|&|\b(?:and|of|as|the))$", so_far)
            or text.text[0].islower()
            or (item.field is Field.LABEL and _END_OF_A_LABEL.fullmatch(text.text))
            or (item.field in SIDES and text.text.lower().strip(".") in LEGAL_FORMS)
            or (item.field in SIDES and re.fullmatch(r"\w+(?: [A-Z]\.)+", so_far))
        )
        if (
            (hangs or not so_far or unfinished)
            and not re.fullmatch(r"(?i)\W*to\W*", text.text)
            and (item.field in _FREE_TEXT or not _A_LABEL.match(line.shape, start))
        ):
            draft.add(
                item.field, text, party_separator(so_far, text.text) if item.field in SIDES else " "
            )
            rest = rest.erased(start, end)
    if not rest.blank:
        result.loose.append(rest)
