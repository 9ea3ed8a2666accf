"""Grade who owns what in one runsheet. Beyond the verdict, only what the key states is checked."""

from collections.abc import Iterable
from fractions import Fraction

from evals.compare import Difference, fraction, typed_breaks
from evals.keys import Row
from evals.reference.names import fold

ESTATES = ("surface", "minerals")
# These burden the land but are not debts waiting for a release.
NOT_LIENS = ("lease", "easement")
OUTCOMES = ("matched", "held", "wrong and CLEAN", "wrong, not CLEAN", "unanswered")


def grade_ownership(key: Row, tracts: list[Row]) -> tuple[str, list[Difference]]:
    """One of `OUTCOMES`, and every way in which the answer differs from the key."""
    if not tracts:
        return "unanswered", [Difference("verdict", key["verdict"], None)]
    verdict = _worst_verdict(tracts)
    sides: dict[str, tuple[object, object]] = {"verdict": (key["verdict"], verdict)}
    if "owners" in key:
        sides["owners"] = (
            sorted(map(_keyed_owners, key["owners"]), key=repr),
            sorted(map(_answered_owners, tracts), key=repr),
        )
    if "breaks" in key:
        # A break above a division of the land is printed in each part, and is still one break.
        breaks = {each for tract in tracts for each in typed_breaks(tract)}
        sides["breaks"] = sorted(key["breaks"]), sorted(str(kind) for _, kind in breaks)
    if "findings" in key:
        codes = {str(row.get("code")) for row in _rows(tracts, "findings")}
        if not codes.issuperset(key["findings"]):
            sides["findings"] = sorted(key["findings"]), sorted(codes)
    if "open" in key:
        liens = {
            str(row.get("entry"))
            for row in _rows(tracts, "encumbrances")
            if row.get("status") == "open" and row.get("kind") not in NOT_LIENS
        }
        sides["open"] = sorted(key["open"]), sorted(liens)
    if "revenue" in key:
        sides["revenue"] = _by_party(key["revenue"].items()), _summed(_rows(tracts, "revenue"))

    differences = [Difference(name, *pair) for name, pair in sides.items() if pair[0] != pair[1]]
    if not differences:
        return "matched", []
    if verdict == "HOLD" and key["verdict"] != "HOLD":
        holds = [f"{row.get('code')}: {row.get('why')}" for row in _rows(tracts, "holds")]
        return "held", differences + [Difference("hold", None, hold) for hold in holds]
    return "wrong and CLEAN" if verdict == "CLEAN" else "wrong, not CLEAN", differences


def _worst_verdict(tracts: list[Row]) -> str | None:
    verdicts = {tract.get("verdict") for tract in tracts}
    if verdicts == {"CLEAN"}:
        return "CLEAN"
    return next((verdict for verdict in ("BROKEN", "HOLD") if verdict in verdicts), None)


def _rows(tracts: list[Row], name: str) -> list[Row]:
    return [row for tract in tracts for row in tract.get(name) or []]


def _keyed_owners(tract: Row) -> dict[str, dict[str, str]]:
    return {estate: _by_party(tract.get(estate, {}).items()) for estate in ESTATES}


def _answered_owners(tract: Row) -> dict[str, dict[str, str]]:
    rows = _rows([tract], "owners")
    return {
        estate: _summed(row for row in rows if row.get("estate") in (estate, "fee"))
        for estate in ESTATES
    }


def _summed(rows: Iterable[Row]) -> dict[str, str]:
    return _by_party((row.get("party"), row.get("interest")) for row in rows)


def _by_party(shares: Iterable[tuple[object, object]]) -> dict[str, str]:
    totals: dict[str, Fraction] = {}
    unreadable = {}
    for party, interest in shares:
        name, share = fold(str(party)), fraction(interest)
        if share is None:
            # Shown, not taken for zero, so that it can never match a key.
            unreadable[name] = f"unreadable: {interest!r}"
        else:
            totals[name] = totals.get(name, Fraction(0)) + share
    return {name: str(share) for name, share in sorted(totals.items()) if share} | unreadable
