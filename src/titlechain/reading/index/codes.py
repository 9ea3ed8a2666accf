"""An index's document codes as labels, and whose name each code lists first."""

from titlechain.reading.drafts import Field
from titlechain.reading.index.columns import Part, listed, role_of, squashed
from titlechain.reading.index.table import Export, Rows, Table, filled
from titlechain.record.kinds import Kind
from titlechain.rulebook.labels import LabelTable


def codes_in(table: Table, rows: Rows) -> dict[str, tuple[str, str]]:
    """The column with the longest cells describes, and the one with most values is the code."""
    body = [row for row in rows[len(table.above) + 1 :] if len(row) >= len(table.headings)]
    columns = [*table.columns[Field.LABEL], *table.columns.get(Field.LAND, ())]
    described = max(columns, key=lambda n: sum(len(row[n]) for row in body))
    columns.remove(described)
    code = max(columns, key=lambda n: len({row[n] for row in body}))
    roles = table.columns.get(Part.FIRST_PARTY, [])
    return {
        squashed(row[code]): (
            " ".join(filled(row[described]).split()),
            "".join(role_of(row[n]) or "" for n in roles),
        )
        for row in body
    }


def label_for(code: str, export: Export, labels: LabelTable) -> str | None:
    """What a code stands for, or None where the rulebook is to read it as it is printed."""
    if not export.codes and not export.is_acris:
        return None
    key = squashed(code)
    given = export.codes.get(key, ("", ""))[0]
    bundled = listed("acris").get(key) if export.is_acris else None
    for label in (given, bundled):
        if label and labels.kind_of(label) not in (None, Kind.AMBIGUOUS):
            return label
    return bundled or (None if labels.kind_of(code) else given or None)


def lists_the_burdened_first(code: str, export: Export) -> bool:
    """A satisfaction is indexed like its mortgage, with the borrower first."""
    if not export.codes and not export.is_acris:
        return False
    key = squashed(code)
    if key in export.codes and export.codes[key][1]:
        return export.codes[key][1] == "burdened"
    return export.is_acris and (key in listed("acris_roles") or "satisfaction" in key)
