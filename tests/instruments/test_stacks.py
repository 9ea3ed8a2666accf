import random

import pytest
from instruments.deeds import deed, examine_files, holds, owners
from typer.testing import CliRunner

import titlechain
from titlechain.cli.app import app

CHAIN = [
    deed("Nora Vane", "Theo Ames", 1950, terms="Being the same land conveyed in Book 9, Page 4."),
    deed("Theo Ames", "Ida Pell", 1960, terms="Being the same land conveyed in Book 150, Page 10."),
    deed(
        "Ida Pell", "Hugh Marsh", 1970, terms="Being the same land conveyed in Book 160, Page 10."
    ),
]
MORTGAGE = deed(
    "Ida Pell",
    "Wexcombe Savings Bank",
    1961,
    heading="",
    terms="Provided that if I shall pay $900 then this deed shall be void.",
)
RELEASE = """SATISFACTION OF MORTGAGE

Wexcombe Savings Bank certifies that the mortgage given by Ida Pell, recorded in Book 161,
Page 10, has been paid in full and is hereby discharged.

Dated June 7, 1969.
Wexcombe Savings Bank, By: Eudora Strake, Cashier
Acknowledged before me June 7, 1969. Ada Ferrule, Notary Public
"""


@pytest.mark.parametrize("seed", range(4))
def test_files_in_any_order_are_one_record(tmp_path, seed):
    texts = [*CHAIN, MORTGAGE, RELEASE]
    random.Random(seed).shuffle(texts)
    [result] = examine_files(tmp_path, texts)
    assert (result.verdict, result.chain) == ("CLEAN", ["E1", "E2", "E5"])
    assert owners(result) == "Hugh Marsh 1 fee"
    assert [(e.entry, e.released_by) for e in result.encumbrances] == [("E3", "E4")]
    assert [entry.recites for entry in result.entries] == ["absent", "E1", None, "E3", "E2"]
    assert len(result.sources) == 5


@pytest.mark.parametrize("between", ["\f", "\n", "\n=== PAGE 2 ===\n"])
def test_a_packet_is_cut_into_its_instruments(between):
    [result] = titlechain.examine_text(
        between.join([CHAIN[2], RELEASE, CHAIN[0], MORTGAGE, CHAIN[1]])
    )
    assert (result.verdict, result.current_holder) == ("CLEAN", "Hugh Marsh")
    assert [entry.reference[5:8] for entry in result.entries] == ["150", "160", "161", "", "170"]


def test_a_missing_deed_is_a_break_between_its_neighbours(tmp_path):
    [result] = examine_files(tmp_path, [CHAIN[0], CHAIN[2]])
    [found] = result.breaks
    assert (result.verdict, found.break_type, found.from_instrument) == (
        "BROKEN",
        "missing_link",
        "E1",
    )


def test_pages_saved_as_files_are_one_instrument(tmp_path):
    first, rest = CHAIN[1].split("To have")
    [result] = examine_files(tmp_path, {"p1": CHAIN[0], "p9": first, "p10": f"To have{rest}"})
    assert (result.verdict, result.entries[1].source) == (
        "CLEAN",
        "p9.txt, page 1; p10.txt, page 1",
    )


def test_parts_of_neighbours_on_a_deed_book_page_are_left_out(tmp_path):
    tail = deed("Orrin Hobb", "Felix Okonski", 1959).split("forever.")[1]
    head = deed("Clara Strake", "Wendell Quillen", 1961).split("To have")[0].split("\n", 1)[1]
    [result] = examine_files(tmp_path, {"a": CHAIN[0], "b": tail + CHAIN[1] + head})
    assert (result.verdict, len(result.entries)) == ("CLEAN", 2)
    assert str(result.entries[1].recorded_on) == "1960-05-06"
    assert [finding.code for finding in result.findings].count("neighbour_left_out") == 2


def test_a_strangers_whole_deed_on_a_shared_page_is_held(tmp_path):
    page = CHAIN[1] + deed("Clara Strake", "Wendell Quillen", 1961)
    [result] = examine_files(tmp_path, {"a": CHAIN[0], "b": page})
    assert (result.verdict, holds(result), result.breaks) == ("HOLD", {"neighbour_left_out"}, [])


def test_a_recited_name_joins_and_a_denied_one_does_not(tmp_path):
    said = "The grantor is {} one and the same person as Ida Pell."
    for word, verdict in (("", "CLEAN"), ("not", "BROKEN")):
        renamed = deed("Ida Quillen", "Hugh Marsh", 1970, terms=said.format(word))
        assert examine_files(tmp_path, [CHAIN[1], renamed])[0].verdict == verdict


def test_a_recited_death_is_held_until_it_is_proved(tmp_path):
    texts = [
        deed("Nora Vane", "Theo Ames and Ida Ames, as joint tenants", 1950),
        deed("Ida Ames", "Hugh Marsh", 1970, terms="The said Theo Ames died on March 2, 1968."),
    ]
    [result] = examine_files(tmp_path, texts)
    assert (holds(result), owners(result)) == ({"death_recited"}, "Hugh Marsh 1 fee")
    proof = """AFFIDAVIT OF DEATH OF JOINT TENANT

Ida Ames, being first duly sworn, deposes and says: Theo Ames died on March 2, 1968.

Dated April 1, 1968.
Subscribed and sworn to before me April 1, 1968. Ada Ferrule, Notary Public
"""
    [result] = examine_files(tmp_path, [*texts, proof])
    assert (result.verdict, owners(result)) == ("CLEAN", "Hugh Marsh 1 fee")


def test_a_sheriffs_deed_takes_from_the_debtor_it_names(tmp_path):
    sale = """SHERIFF'S DEED

Whereas a writ of execution issued against Ida Pell, and her land was sold to the highest bidder;
now I, Orrin Hobb, Sheriff of Wexcombe County, do hereby grant and convey unto Hugh Marsh Lot 7,
Block 3, Alder Street Addition.

Witness my hand this 3rd day of May, 1970.
Acknowledged before me by Orrin Hobb. Ada Ferrule, Notary Public
"""
    [result] = examine_files(tmp_path, [CHAIN[1], sale])
    assert (result.breaks, owners(result)) == ([], "Hugh Marsh 1 fee")


def test_an_unreadable_file_holds_the_stack_but_not_a_runsheet_beside_it(tmp_path):
    examine_files(tmp_path, CHAIN)
    (tmp_path / "cut.pdf").write_bytes(b"%PDF-1.4\n1 0 obj")
    (tmp_path / "list.csv").write_text(
        "Instrument,Dated,Grantor,Grantee\nWD,3/1/1950,Ann Rudd,Ben Oak\n"
    )
    run = CliRunner().invoke(app, ["examine", str(tmp_path), "--json"])
    listed, stack = run.stdout.splitlines()
    assert run.exit_code == 2
    assert '"verdict":"CLEAN"' in listed
    assert '"verdict":"HOLD"' in stack
    assert "cut.pdf was given with these instruments" in stack


def test_the_delivered_runsheet_reads_back_the_same(tmp_path):
    reserving = deed("Hugh Marsh", "Clara Strake", 1980, terms="Reserving 1/4 of the minerals.")
    [result] = examine_files(tmp_path, [*CHAIN, MORTGAGE, RELEASE, reserving])
    titlechain.write_report([result], tmp_path / "runsheet.xlsx")
    [again] = titlechain.examine(tmp_path / "runsheet.xlsx")
    assert (again.verdict, again.chain, owners(again)) == ("CLEAN", result.chain, owners(result))
    assert [e.status for e in again.encumbrances] == ["released"]


def test_a_report_never_replaces_any_file_of_the_stack(tmp_path):
    (tmp_path / "a.txt").write_text(CHAIN[0])
    (tmp_path / "b.html").write_text(CHAIN[1])
    with pytest.raises(titlechain.TitlechainError, match="would be replaced"):
        titlechain.write_report(titlechain.examine(tmp_path), tmp_path / "b.html")


def test_a_remainder_is_sold_subject_to_the_life_estate(tmp_path):
    texts = [
        deed("Nora Vane", "Theo Ames", 1950, terms="Reserving to the grantor a life estate."),
        deed(
            "Theo Ames",
            "Ida Pell",
            1960,
            granted="his remainder interest in Lot 7, Block 3, Alder Street Addition",
            terms="Subject to the life estate of Nora Vane.",
        ),
    ]
    [result] = examine_files(tmp_path, texts)
    assert owners(result) == "Ida Pell 1 fee; Nora Vane 1 life_estate"


def test_a_trust_may_be_named_for_its_address():
    trustee = "Theo Ames, Trustee of the 14 Tern Road Realty Trust"
    [result] = titlechain.examine_text(deed("Nora Vane", trustee, 1950))
    assert owners(result) == "14 Tern Road Realty Trust 1 fee"


def test_a_sheriff_sells_for_debtors_who_share_a_surname(tmp_path):
    sheriff = (
        "Hugh Marsh, Sheriff, by virtue of a writ in Cause No. 44 against Kevin and Carol Lundy"
    )
    texts = [
        deed("Nora Vane", "Kevin Lundy and Carol Lundy", 1950),
        deed(sheriff, "Ida Pell", 1960, heading="SHERIFF'S DEED"),
    ]
    assert owners(examine_files(tmp_path, texts)[0]) == "Ida Pell 1 fee"


@pytest.mark.parametrize(
    "shares",
    [
        "each as to an undivided one-half interest",
        "each of whom shall hold a one-half interest",
        "in equal undivided one-half interests",
        "an undivided 50% interest to each",
    ],
)
def test_a_share_for_each_grantee_is_not_the_share_granted(shares):
    grantees = f"Theo Ames and Ida Pell, {shares}"
    runsheet = f'Type,Grantor,Grantee,Date\nWD,Nora Vane,"{grantees}",1/2/1950\n'
    for text in (deed("Nora Vane", grantees, 1950), runsheet):
        [result] = titlechain.examine_text(text)
        assert (result.verdict, owners(result)) == ("CLEAN", "Ida Pell 1/2 fee; Theo Ames 1/2 fee")


def test_a_land_trust_is_known_by_its_number(tmp_path):
    bank = (
        "Wexcombe Bank, as Trustee under the provisions of a trust agreement known as Trust {} 44"
    )
    texts = [
        deed("Nora Vane", bank.format("Number"), 1950),
        deed(bank.format("No."), "Ida Pell", 1960),
    ]
    [result] = examine_files(tmp_path, texts)
    assert (result.verdict, owners(result)) == ("CLEAN", "Ida Pell 1 fee")


def test_a_life_tenants_recited_death_is_held(tmp_path):
    texts = [
        deed("Nora Vane", "Theo Ames", 1950, terms="Reserving to the grantor a life estate."),
        deed("Theo Ames", "Ida Pell", 1960, terms="Nora Vane died on January 6, 1958."),
    ]
    [result] = examine_files(tmp_path, texts)
    assert (holds(result), owners(result)) == ({"death_recited"}, "Ida Pell 1 fee")
