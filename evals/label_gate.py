"""Check an answer key against its abstracts before anything is scored on it.

A certificate is re-read and its chain re-derived by `evals.reference`. For another layout, the
keyed names and dates must be on the page and the keyed chain must follow from the keyed entries.
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from evals.compare import alias_set, fraction, same, typed_breaks
from evals.keys import ENTRY_FIELDS, Row, UnusableKeyError, load_key
from evals.reference.columns import read_columns
from evals.reference.dates import execution_date, stated_dates
from evals.reference.engine import derive
from evals.reference.names import words
from evals.reference.recitals import recited_aliases

TRACT_FIELDS = ("root_owner", "entries", "aliases", "chain", "current_holder", "breaks")


def convictions(key: Row, text: str) -> list[str]:
    """Everything wrong with one key row, each as `charge: detail`."""
    if malformed := list(_malformed(key)):
        return malformed
    charges = list(_unfindable(key, text))
    if page := read_columns(text):
        root_owner, entries = page
        for entry in entries:
            entry["executed_on"] = entry["executed_on"] or execution_date(entry["remarks"])
        aliases = recited_aliases(entries)
        charges += _misread(key, root_owner, entries, aliases)
    else:
        root_owner, entries, aliases = key["root_owner"], key["entries"], key["aliases"]
    return charges + list(_underived(key, derive(root_owner, entries, aliases)))


def _malformed(key: Row) -> Iterator[str]:
    if lacking := [field for field in TRACT_FIELDS if field not in key]:
        yield f"malformed_row: lacks {', '.join(lacking)}"
    for entry in key.get("entries", []):
        if lacking := [field for field in ("entry", *ENTRY_FIELDS) if field not in entry]:
            yield f"malformed_row: {entry.get('entry')} lacks {', '.join(lacking)}"
        elif entry["interest"] is not None and fraction(entry["interest"]) is None:
            yield f"malformed_row: {entry['entry']} interest {entry['interest']!r}"
    if any(len(pair) != 2 for pair in key.get("aliases", [])):
        yield "malformed_row: an alias is not a pair"


def _unfindable(key: Row, text: str) -> Iterator[str]:
    page, dates = f" {' '.join(words(text))} ", stated_dates(text)

    def absent(name: str) -> bool:
        return f" {' '.join(words(name))} " not in page

    for field in ("root_owner", "current_holder"):
        if absent(key[field]):
            yield f"name_not_on_page: {field} {key[field]!r}"
    for entry in key["entries"]:
        for field in ("grantor", "grantee"):
            if absent(entry[field]):
                yield f"name_not_on_page: {entry['entry']} {field} {entry[field]!r}"
        for field in ("executed_on", "recorded_on"):
            if entry[field] and entry[field] not in dates:
                yield f"date_never_stated: {entry['entry']} {field} {entry[field]}"
    for pair in key["aliases"]:
        for name in filter(absent, pair):
            yield f"alias_not_on_page: {name!r}"


def _misread(
    key: Row, root_owner: str, entries: list[Row], aliases: list[tuple[str, str]]
) -> Iterator[str]:
    if not same("root_owner", key["root_owner"], root_owner):
        yield _charge("wrong_root_owner", key["root_owner"], root_owner)
    if alias_set(key["aliases"]) != alias_set(aliases):
        yield _charge("wrong_aliases", key["aliases"], aliases)
    keyed, printed = ([entry["entry"] for entry in rows] for rows in (key["entries"], entries))
    if keyed != printed:
        yield _charge("wrong_entries", keyed, printed)
        return
    for want, got in zip(key["entries"], entries, strict=True):
        for field in ENTRY_FIELDS:
            if not same(field, want[field], got[field]):
                yield _charge(f"wrong_{field}", want[field], got[field]) + f" in {want['entry']}"


def _underived(key: Row, derived: Row) -> Iterator[str]:
    if key["chain"] != derived["chain"]:
        same_links = sorted(key["chain"]) == sorted(derived["chain"])
        yield _charge(
            "wrong_order" if same_links else "wrong_links", key["chain"], derived["chain"]
        )
    keyed, found = typed_breaks(key), typed_breaks(derived)
    if keyed != found:
        same_pairs = [pair for pair, _ in keyed] == [pair for pair, _ in found]
        yield _charge("wrong_break_type" if same_pairs else "wrong_breaks", keyed, found)
    for field in ("current_holder", "verdict"):
        if not same(field, key[field], derived[field]):
            yield _charge(f"wrong_{field}", key[field], derived[field])


def _charge(name: str, keyed: object, found: object) -> str:
    return f"{name}: keyed {keyed!r}, found {found!r}"


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m evals.label_gate", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR")
    try:
        key = load_key(parser.parse_args(argv).folder)
    except UnusableKeyError as error:
        parser.error(str(error))
    convicted = reread = unchecked = 0
    for path, row in key.items():
        try:
            text = path.read_text(encoding="utf-8-sig")
        except (OSError, UnicodeDecodeError) as error:
            charges = [f"unreadable_file: {error}"]
        else:
            # The reference engine has no HOLD, so it can neither confirm nor refute one.
            if row["verdict"] == "HOLD":
                unchecked += 1
                continue
            reread += read_columns(text) is not None
            charges = convictions(row, text)
        convicted += bool(charges)
        for charge in charges:
            print(f"{row['file']}: {charge}")
    print(
        f"key {'REJECTED' if convicted else 'accepted'}: {convicted} of {len(key)} rows wrong; "
        f"{reread} re-read in full, {len(key) - reread - unchecked} checked for names, dates and "
        f"derivation only, {unchecked} keyed HOLD and not checked"
    )
    return 1 if convicted else 0


if __name__ == "__main__":
    raise SystemExit(main())
