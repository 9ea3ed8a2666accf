from titlechain.evidence.document import Box, PageLine
from titlechain.intake.reading_order import in_reading_order


def line(text, left, top, width=200, **more):
    return PageLine(text=text, box=Box(left, top, left + width, top + 10), **more)


def comes_back_in_order(lines):
    return in_reading_order(lines[::-1]) == lines


def test_columns_of_prose_are_read_one_after_the_other():
    columns = [
        line(f"prose at {left}, line {n}", left, 100 + 12 * n)
        for left in (72, 320)
        for n in range(6)
    ]
    assert comes_back_in_order([line("A heading over both", 150, 80, 300), *columns])


def test_a_table_is_read_row_by_row():
    cells = (("1921", 72, 30), ("Orrin Pell and wife to Jane Hobb", 320, 200))
    assert comes_back_in_order(
        [line(text, left, 100 + 12 * n, width) for n in range(6) for text, left, width in cells]
    )


def test_typing_above_a_blank_stays_in_its_sentence_and_a_side_stamp_comes_last():
    sentence = [line("between", 72, 100, 40), line("Pell", 120, 96, 40), line("and", 170, 100, 20)]
    stamp = PageLine(text="Book 88", box=Box(10, 20, 20, 120), sideways=True)
    assert comes_back_in_order([*sentence, stamp])
