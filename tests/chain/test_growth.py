"""Work is counted in lines, not timed. A search of the whole record for each entry would show."""

import sys

import pytest

from titlechain import examine_text


def owner(number):
    return f"Holder {number} Oil Co."


def mortgages(n, size):
    yield "Warranty Deed", owner(n), owner(n + 1), ""
    yield "Mortgage", owner(n + 1), "Alder Bank", ""
    yield "Release of Mortgage", "Alder Bank", owner(n + 1), ""


def spouses(n, size):
    yield "Warranty Deed", f"{owner(n)} et ux.", f"{owner(n + 1)} et ux.", ""


def leased_fractions(n, size):
    yield "Mineral Deed", owner(0), owner(n + 1), f"1/{size} of the minerals"
    yield "Oil and Gas Lease", owner(n + 1), "Birch Oil Co.", "1/8 royalty"


def deeds_with_no_share(n, size):
    yield "Warranty Deed", owner(0), owner(n + 1), f"an undivided 1/{size} interest"
    yield "Warranty Deed", owner(n + 1), owner(size + n + 1), ""


def lines_run(steps, size):
    rows = (row for n in range(size) for row in steps(n, size))
    lines = (f"{1700 + n // 12}-{n % 12 + 1:02}-01,{','.join(row)}" for n, row in enumerate(rows))
    text = "\n".join(("Dated,Instrument,Grantor,Grantee,Remarks", *lines))
    count = 0

    def trace(frame, event, _):
        nonlocal count
        if not frame.f_globals.get("__name__", "").startswith("titlechain.chain."):
            return None
        count += 1
        return trace

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        [tract] = examine_text(text)
    finally:
        sys.settrace(earlier)
    assert len(tract.chain) >= size
    return count


@pytest.mark.parametrize("steps", [mortgages, spouses, leased_fractions, deeds_with_no_share])
def test_the_engines_work_grows_with_the_record_and_no_faster(steps):
    assert lines_run(steps, 160) < 4.1 * lines_run(steps, 40)
