import random
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meleeround.dice.distribution import TooManyOutcomes, can_give, chances, ways
from meleeround.dice.notation import parse_dice

# Each expression is built twice over: as our text, and as icepool's die.
throws = st.builds(lambda n, s: (f"{n}D{s}", n @ icepool.d(s)), st.integers(1, 3), st.integers(1, 6))
expressions = st.recursive(
    throws,
    lambda inner: st.one_of(
        st.builds(lambda a, b: (f"{a[0]}+{b[0]}", a[1] + b[1]), inner, inner),
        st.builds(lambda a, b: (f"{a[0]}-({b[0]})", a[1] - b[1]), inner, inner),
        st.builds(lambda a, b: (f"({a[0]})x{b[0]}", a[1] * b[1]), inner, throws),
        st.builds(lambda a, n: (f"({a[0]})x{n}", a[1] * n), inner, st.integers(0, 10)),
        st.builds(lambda a, n: (f"{a[0]}{n:+}", a[1] + n), inner, st.integers(-20, 20)),
    ),
    max_leaves=3,
)
quick = settings(max_examples=150, derandomize=True, deadline=None)


def exact(counts):
    every = sum(counts.values())
    return {total: Fraction(count, every) for total, count in counts.items()}


@quick
@given(expressions)
def test_distribution_equals_icepools(expression):
    text, die = expression
    dice = parse_dice(text)
    assert exact(ways(dice)) == exact(dict(die.items()))
    assert (dice.min, dice.max) == (die.min_outcome(), die.max_outcome())
    assert dice.mean == pytest.approx(float(die.mean()))
    assert dict(chances(dice)) == pytest.approx({total: float(p) for total, p in exact(dict(die.items())).items()})
    assert parse_dice(str(dice)) == dice


@quick
@given(expressions, st.integers(-2, 60))
def test_can_give_only_what_has_a_chance(expression, above_least):
    text, die = expression
    total = die.min_outcome() + above_least
    assert can_give(parse_dice(text), total) == (total in die.outcomes())


@pytest.mark.parametrize(
    ("text", "total", "possible"),
    [
        ("1D4x10", 30, True),
        ("1D4x10", 25, False),
        ("1D4x10", 50, False),
        ("D6xD6", 7, False),
        ("D6xD6", 36, True),
        ("1000D1000x10+3", 10_013, True),
        ("1000D1000x10+3", 10_014, False),
    ],
)
def test_can_give(text, total, possible):
    assert can_give(parse_dice(text), total) is possible


def test_a_huge_distribution_is_refused_and_a_large_one_is_not():
    assert sum(ways(parse_dice("100D20")).values()) == 20**100
    with pytest.raises(TooManyOutcomes):
        ways(parse_dice("1000D1000"))


@quick
@given(expressions, st.integers(1, 2))
def test_repeating_and_multiplying(expression, number):
    text, die = expression
    assert exact(ways(parse_dice(text).repeated(number))) == exact(dict((number @ die).items()))
    assert exact(ways(parse_dice(text).times(number))) == exact(dict((die * number).items()))


@pytest.mark.parametrize(("text", "single"), [("4D6 M.D.", "1D6x4 M.D."), ("2D4x10+20", "1D4x20+20"), ("5", "5")])
def test_one_die_each(text, single):
    assert str(parse_dice(text).one_die_each()) == single


def test_rolls_reach_every_total_and_keep_their_faces():
    dice, source = parse_dice("2D4x10+1"), random.Random(7).random
    seen = set()
    for _ in range(300):
        faces = []
        total = dice.roll(source, faces)
        assert total == sum(faces) * 10 + 1
        seen.add(total)
    assert seen == set(range(21, 82, 10))
