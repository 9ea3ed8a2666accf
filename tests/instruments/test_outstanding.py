"""A deed's words about earlier mineral grants decide whose share they come out of."""

import pytest
from instruments.deeds import LAND, deed, examine_files

RESERVES = "Grantor reserves an undivided one-fourth of the oil, gas and other minerals."
MINERALS = f"an undivided one-fourth of the oil, gas and other minerals in {LAND}"


@pytest.mark.parametrize(
    ("sentence", "kept"),
    [
        ("", {}),
        ("This conveyance is subject to all prior mineral conveyances of record.", {"Theo Ames"}),
        ("Subject to the mineral deed recorded in Book 150, Page 10.", {"Theo Ames"}),
        (
            "The interest reserved is in addition to all minerals previously conveyed.",
            {"Theo Ames"},
        ),
    ],
)
def test_a_reservation_stands_beside_an_outstanding_share_that_is_mentioned(
    tmp_path, sentence, kept
):
    texts = [
        deed("Theo Ames", "Pecan Royalty Co.", 1950, granted=MINERALS, heading="MINERAL DEED"),
        deed("Theo Ames", "Ida Pell", 1960, terms=f"{RESERVES} {sentence}"),
    ]
    [result] = examine_files(tmp_path, texts)
    quarters = {o.party for o in result.owners if (o.estate, o.interest * 4) == ("minerals", 1)}
    assert (result.verdict, quarters) == ("CLEAN", {"Pecan Royalty Co.", *kept})
