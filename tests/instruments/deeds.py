"""Invented instruments, made to order."""

import titlechain

LAND = "Lot 7, Block 3, Alder Street Addition, in Wexcombe County"


def deed(grantor, grantee, year, *, granted=LAND, terms="", heading="WARRANTY DEED", book=None):
    return f"""BOOK {book or year - 1800} PAGE 10
{heading}

Know all men by these presents, that {grantor}, of Tamarack Ferry, in consideration of ten
dollars, the receipt whereof is acknowledged, do hereby grant, bargain, sell and convey unto
{grantee}, of Wexcombe County, {granted}.

{terms}

To have and to hold the same, together with all the privileges and appurtenances, forever.

In witness whereof the grantor has signed this 3rd day of May, {year}.

{grantor}

On May 4, {year}, personally appeared {grantor} and acknowledged this deed before me.
Ada Ferrule, Notary Public. My commission expires June 1, {year + 3}.

Filed for record May 6, {year} at 9:30 A.M.
"""


def examine_files(folder, texts):
    for name, text in texts.items() if isinstance(texts, dict) else enumerate(texts):
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    return titlechain.examine(folder)


def owners(result):
    return "; ".join(sorted(f"{o.party} {o.interest} {o.estate}" for o in result.owners))


def holds(result):
    return {hold.code for hold in result.holds}
