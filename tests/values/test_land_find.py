import pytest

from titlechain.values.land import find_land


@pytest.mark.parametrize(
    "marked",
    [
        "conveys the [N/2 of the NE/4] to Ann Rudd, reserving 1/2 of the minerals",
        "Conveys the [north half] to Ann and the [south half] to Ben.",
        "Conveys [N 1/2] only.",
        "1/2 of the minerals in the [NE/4 Sec 31-5N-1W], Kestrel County.",
        "10 net mineral acres in the [NE/4]",
        "Covers [Lots 1, 2 and 5, Block 4, Sunny Acres Addition]. See Vol. 54, Pg. 162.",
        "Sold [Lot 3] to Ann Rudd",
        "Sold [Lot 3], Ann Rudd joining",
        "As to [L3 B4] only",
        "Devises [all of Section 31] to Jon",
        "Covers [T. 5 N., R. 1 W., Sec. 31: NE¼] and nothing else",
        "Covers [Section 12, Block 33, T&P RR Co. Survey, A-123].",
        "Releases [APN 123-456-78] and no other",
        "Releases [Tract 2] only",
        "Covers the [NENE]",
        "the [Northeast Quarter (NE/4)] to Ann",
        "the [SW/4 of said land] to Ann",
        "the [NE/4 less and except the NW/4 NE/4], to Ann",
        "the [NE/4], except 1/2 of the minerals",
        "the [NE/4 less 2 acres] to Ann",
        "the [NE/4 less the cemetery] to Ann",
        "the [NE/4 lying north of the road], to Ann",
        "conveys [5 acres out of the NE/4] to Ann",
        "conveys the [north 50 feet of Lot 3] to Ann",
        "to Ann W. 1/2 of the [NE/4]",
        "The [N/2]. [Lot 3] is kept.",
        "  conveys   the [N/2\n of  the NE/4]\tto Ann",
        "",
        "reserving 1/2 of the minerals and one-half of the royalty",
        "N. E. Smith and Ann W. North sell to Lot Jones and Lot A. Jones",
        "to Ann W. 1/2 and to Ben North one-half",
        "to N. E. Smith 1/4",
        "Died 12/05/1998; filed 5-1-1999 in Book 4, Page 12 (L2:416), No. 14-0000038",
        "under Section 5 of the will and Section 1031",
        "123 Main St NE, Form W2",
        "Nene Smith's 1/2",
        "a lot 50 feet wide",
        "along the east line of Lot 10",
        "the tract adjoining the NE/4",
        "Sunny Acres Farms, LLC",
    ],
)
def test_descriptions_in_prose(marked: str) -> None:
    text = marked.replace("[", "").replace("]", "")
    for start, end in reversed(find_land(text)):
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    assert text == marked
