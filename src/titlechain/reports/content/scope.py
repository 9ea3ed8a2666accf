"""What was examined, what came of it, and what the report is not."""

from collections.abc import Sequence

from titlechain.evidence.passage import file_name
from titlechain.evidence.wording import counted
from titlechain.record.examination import Examination
from titlechain.reports.content.table import Column, Row, Table

TITLE = "Chain of title report"
NOTICE = (
    "This report is not a title opinion or legal advice. It covers only the listed instruments."
)
_NOT_STATED = "Not stated"
_MOST_DECISIONS_LISTED = 8


def tract_name(examination: Examination) -> str:
    return examination.tract or file_name(examination.file)


def report_title(examinations: Sequence[Examination]) -> str:
    several = len(examinations) > 1
    return f"{TITLE}: {f'{len(examinations)} tracts' if several else tract_name(examinations[0])}"


def is_provisional(examination: Examination) -> bool:
    # A BROKEN tract can have holds too, and they leave its shares just as unsettled.
    return examination.verdict == "HOLD" or bool(examination.holds)


def marked(title: str, examination: Examination) -> str:
    return f"{title} (provisional)" if is_provisional(examination) else title


def verdict_label(examination: Examination) -> str:
    by_decision = examination.verdict == "CLEAN" != (examination.verdict_as_printed or "CLEAN")
    return marked(examination.verdict + " by decision" * by_decision, examination)


def decisions_sentence(examination: Examination) -> str:
    applied = [decision.id for decision in examination.decisions if decision.applied]
    if not applied:
        return ""
    listed = f" ({', '.join(applied)})" if len(applied) <= _MOST_DECISIONS_LISTED else ""
    printed = examination.verdict_as_printed
    without = f" As printed, the record is {printed}." if printed != examination.verdict else ""
    return (
        f"This result rests on {counted(len(applied), 'decision')} by an examiner{listed}.{without}"
    )


def chain_sentence(examination: Examination) -> str:
    if examination.verdict == "CLEAN" and examination.verdict_as_printed:
        sentences = ["No break stands in the chain."]
    elif examination.verdict == "CLEAN":
        sentences = ["The listed instruments show no break in the chain."]
    elif examination.breaks:
        sentences = [f"The chain has {counted(len(examination.breaks), 'break')}."]
    else:
        sentences = []
    if is_provisional(examination):
        holds = counted(len(examination.holds), "open question")
        sentences.append(f"All results are provisional: {holds} could change them.")
    return " ".join(filter(None, (*sentences, decisions_sentence(examination))))


def verdict_sentence(examination: Examination) -> str:
    count = len(examination.requirements)
    advice = f" This report makes {counted(count, 'requirement')}." if count else ""
    return chain_sentence(examination) + advice


def facts(examination: Examination) -> list[tuple[str, str]]:
    root = examination.root_owner or _NOT_STATED
    if examination.root_assumed:
        root += " (the first grantor, assumed to own the whole)"
    model = examination.model
    stated = [
        ("Source file", _files(examination)),
        ("Tract", examination.tract or _NOT_STATED),
        ("County", examination.county or _NOT_STATED),
        ("State", examination.state or _NOT_STATED),
        ("Gross acres", _stated_acres(examination.gross_acres)),
        ("Unit acres", _stated_acres(examination.unit_acres)),
        ("Estate examined", str(examination.estate_abstracted or "All shown of record")),
        ("Standard", examination.standard),
        ("Certified through", str(examination.certified_through or _NOT_STATED)),
        ("As of", str(examination.as_of or _NOT_STATED)),
        ("Instruments listed", str(len(examination.entries))),
        ("Root owner", root),
        *(
            [("Reader", f"Rules, and {model.name} rechecked")]
            if model and not model.advisory
            else []
        ),
        *([("Head hash", examination.head_hash)] if examination.head_hash else []),
    ]
    return [(label, value + _decided(label, examination)) for label, value in stated]


def _decided(label: str, examination: Examination) -> str:
    field = "opening" if label == "Root owner" else label.lower().replace(" ", "_")
    value = examination.decided.get(field)
    printed = f'; printed as "{value.printed}"' if value and value.printed else ""
    return f" (decided in {value.decision}{printed})" if value else ""


def summary(examinations: Sequence[Examination]) -> Table:
    columns = (
        Column("Tract", 36),
        Column("Source file", 22),
        Column("Verdict", 14),
        Column("Instruments", 12, "number"),
        Column("Breaks", 8, "number"),
        Column("Open questions", 10, "number"),
        Column("Requirements", 14, "number"),
    )
    rows = [
        Row(
            (
                tract_name(item),
                _files(item),
                verdict_label(item),
                *(str(len(x)) for x in (item.entries, item.breaks, item.holds, item.requirements)),
            ),
            "plain" if item.verdict == "CLEAN" else "attention",
        )
        for item in examinations
    ]
    return Table("Summary", columns, rows)


def _files(examination: Examination) -> str:
    if examination.head_hash:
        return f"{file_name(examination.file)} ({counted(len(examination.sources), 'source')})"
    others = len(examination.sources) - 1
    return file_name(examination.file) + (f" and {counted(others, 'other')}" if others > 0 else "")


def _stated_acres(value: float | None) -> str:
    return _NOT_STATED if value is None else f"{value:.6f}".rstrip("0").rstrip(".")
