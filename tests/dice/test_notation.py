import csv
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meleeround.dice.notation import parse_dice
from meleeround.errors import Invalid

with Path(__file__).with_name("dice.tsv").open(encoding="utf-8") as table:
    CASES = list(csv.DictReader(table, delimiter="\t"))

PIECES = [*"0123456789dDxX*×+-−()%,. ", "10", "100", "1,000", "D6", "2D4", " M.D.", " S.D.C.", "mdc", "²", "６"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_reads_dice_as_books_print_them(case):
    if case["min"] == "refuse":
        with pytest.raises(Invalid):
            parse_dice(case["text"])
    else:
        dice = parse_dice(case["text"])
        assert (dice.min, dice.max, dice.scale) == (int(case["min"]), int(case["max"]), case["scale"] or None)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("2d4 * 10 + 20 md", "2D4x10+20 M.D."),
        ("10x1d4", "1D4x10"),
        ("d%", "1D100"),
        ("４Ｄ６", "4D6"),
        ("4D6\xa0–\xa02", "4D6-2"),
        ("(1d6+2)x10 sdc", "(1D6+2)x10 S.D.C."),
        ("2D6 points of S.D.C. damage", "2D6 S.D.C."),
        ("-1d4+10", "-1D4+10"),
        ("+3", "3"),
    ],
)
def test_written_back_in_one_form(typed, written):
    assert str(parse_dice(typed)) == written


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("", "missing"),
        ("M.D.", "missing"),
        ("106x10", "Did you mean 1D6x10?"),
        ("3-18", "no dice"),
        ("2D", "number of sides"),
        ("0D6", "at least one die"),
        ("1D0", "at least one side"),
        ("1D6²", "not understood"),
        ("1D6x1.5", "not understood"),
        ("1D6/2", "not understood"),
        ("1D6 2D6", "missing"),
        ("1D6x1 000", "missing"),
        ("1D6+", "missing"),
        ("(1D6", "never closed"),
        ("1D6)", "no partner"),
        ("2D6 per level", "not understood"),
        ("2D6 M.D. or 4D6 S.D.C.", "not understood"),
    ],
)
def test_what_is_not_understood_is_refused(typed, said):
    with pytest.raises(Invalid) as refusal:
        parse_dice(typed)
    assert said in refusal.value.message


@pytest.mark.parametrize(
    ("most", "past", "limit"),
    [
        ("1000D6", "1001D6", "1,000 dice"),
        ("500D6+500D4", "500D6+501D4", "1,000 dice"),
        ("1D1000", "1D1001", "1,000 sides"),
        ("1D6".ljust(200), "1D6".ljust(201), "200 characters"),
        ("(" * 30 + "1D6" + ")" * 30, "(" * 31 + "1D6" + ")" * 31, "30 brackets"),
        ("1D10x100000000000", "1D10x100000000001", "1,000,000,000,000"),
    ],
)
def test_both_sides_of_each_limit(most, past, limit):
    assert parse_dice(most).min > 0
    with pytest.raises(Invalid, match=limit):
        parse_dice(past)


@settings(max_examples=1500, derandomize=True, deadline=None)
@given(st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_any_text_is_refused_or_reads_back_the_same(text):
    try:
        dice = parse_dice(text)
    except Invalid:
        return
    assert parse_dice(str(dice)) == dice
    assert dice.min <= dice.roll(random.Random(1).random) <= dice.max
