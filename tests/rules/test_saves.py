"""Saving throws, and winning people over."""

import pytest
from rules.tagging import covers
from rules.worked import combatant, combined, rolling, scores, without

from meleeround.rules.saves import roll_influence, roll_save, save_needs
from meleeround.rules.steps import Log

HARDY = {"bonuses": {"magic": 1, "psionics": 2, "poison": 3, "insanity": 4}}


@pytest.mark.parametrize(
    ("against", "psychic", "needed", "bonus"),
    [
        ("spell", None, 12, 1),
        ("spell", "master", 12, 1),
        ("ritual", None, 16, 1),
        ("psionics", None, 15, 2),
        ("psionics", "minor", 12, 2),
        ("psionics", "major", 12, 2),
        ("psionics", "master", 10, 2),
        ("lethal poison", None, 14, 3),
        ("poison", None, 16, 3),
        ("drugs", None, 15, 3),
        ("insanity", None, 12, 4),
        ("pain", None, 14, 0),
    ],
)
def test_a_save_is_made_at_its_number_and_not_below(against, psychic, needed, bonus):
    al = combatant(psychic=psychic, **HARDY)
    assert save_needs(against, al) == needed
    for total, saved in ((needed, True), (needed - 1, False)):
        natural = total - bonus
        assert roll_save(against, al, needed, 0, rolling(save=natural), None) == (natural, total, needed, saved)


def test_only_the_total_decides_a_save():
    assert not roll_save("pain", combatant(), 14, -7, rolling(save=20), None).saved
    assert roll_save("pain", combatant(), 14, 13, rolling(save=1), None).saved


def test_a_replaced_save():
    al = combatant(combined(tables={"saves": {"magic": {"spell": 9}}}))
    assert (save_needs("spell", al), save_needs("ritual", al)) == (9, 16)


@covers("9500")
@pytest.mark.parametrize(
    ("rules", "me", "natural", "saved", "cites"),
    [
        ("combined", 20, 10, True, ["9500"]),
        ("combined", 20, 9, False, ["9500"]),
        ("combined", 8, 13, False, ["4510", "9500"]),
        (without("9500"), 20, 12, False, []),
        (without("9500"), 20, 13, True, []),
    ],
)
def test_a_horror_factor_of_13(rules, me, natural, saved, cites):
    log = Log()
    assert roll_save("horror", combatant(rules, **scores(ME=me)), 13, 0, rolling(save=natural), log).saved == saved
    assert [step.rule for step in log.steps if step.rule] == cites


@covers("4510")
@pytest.mark.parametrize(
    ("rules", "kind", "attributes", "modifier", "rolled", "chance", "result", "stand_in"),
    [
        ("combined", "trust", {"MA": 20}, 0, 60, 60, "works", False),
        ("combined", "intimidate", {"MA": 20}, 0, 61, 60, "fails", False),
        ("combined", "charm", {"PB": 20}, 5, 55, 55, "works", False),
        ("combined", "impress", {"PB": 13}, 0, 12, 12, "works", True),
        ("combined", "trust", {"PB": 30}, 0, 1, 0, "fails", False),
        ("combined", "trust", {"MA": 6}, 0, 24, -24, "backfires", True),
        ("combined", "trust", {"MA": 6}, 0, 25, -24, "fails", True),
        ("combined", "trust", {"MA": 6}, 24, 1, 0, "fails", True),
        ("combined", "trust", {"MA": 6}, 25, 1, 1, "works", True),
        ("combined", "charm", {"PB": 16}, -40, 10, -10, "backfires", False),
        ("combined", "trust", {}, -1, 1, -1, "backfires", False),
        (without("4510"), "trust", {"MA": 15}, 0, 1, 0, "fails", False),
        (without("4510"), "trust", {"MA": 6}, -20, 1, -20, "fails", False),
    ],
)
def test_influence(rules, kind, attributes, modifier, rolled, chance, result, stand_in):
    al, log = combatant(rules, attributes=attributes), Log()
    assert roll_influence(kind, al, modifier, rolling(influence=rolled), log) == (chance, rolled, result)
    assert any(step.stand_in for step in log.steps) == stand_in
