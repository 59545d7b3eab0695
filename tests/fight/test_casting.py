"""Spells on the melee clock."""

import pytest
from builders import fight, person, soldier
from rules.tagging import covers
from tables import MISS, hit, seen, started

import meleeround
from meleeround import Attack, Illegal
from meleeround import commands as do

SPELLS = [{"name": f"L{level}.", "level": level, "ppe": 10, "damage": "1 M.D."} for level in (6, 7, 8, 9, 10, 11, 15)]
WARD = {"name": "Ward", "level": 1, "ppe": 1, "hands": True, "force_field": "10 per level", "duration": "2 melees"}


def mage(**keys):
    return person("M", **{"ppe": 100, "spells": [*SPELLS, WARD, "Blind"], "armor": {"mdc": 500}, **keys})


@pytest.fixture
def at_table(tmp_path):
    def begin(caster=None, rules="combined", foe=None):
        foe = foe or soldier("X", attacks=8, armor={"mdc": 900}, horror_factor=12)
        return started(tmp_path / "c", fight(caster or mage(), foe, rules))

    return begin


def to_turn(table, name="M"):
    while (status := table.status()).turn != name:
        table.do(do.Next())
    return status


def cast_through(table, spell, target="X"):
    """When it was said that it would go off, when it did, and the attacks that were left then."""
    now = to_turn(table)
    ppe, outcome = now.combatants["M"].ppe, table.do(do.Cast("M", spell, target))
    promised = outcome.flat()["goes_off"]
    while outcome.combatants["M"].casting:
        assert outcome.combatants["M"].ppe == ppe
        now, outcome = to_turn(table), table.do(do.Next())
    assert outcome.combatants["M"].ppe < ppe
    assert (promised["melee"], promised["pass"]) == (now.melee, now.pass_number)
    return now.melee, now.pass_number, outcome.combatants["M"].attacks_left


@covers("4010")
@pytest.mark.parametrize(
    ("attacks", "passes", "first", "second"),
    [
        (2, 0, (1, 2, 0), (2, 2, 0)),
        (3, 0, (1, 2, 1), (1, 3, 0)),
        (4, 0, (1, 2, 2), (1, 4, 0)),
        (5, 0, (1, 2, 3), (1, 4, 0)),
        (7, 0, (1, 2, 5), (1, 4, 0)),
        (4, 1, (1, 3, 1), (1, 4, 0)),
        (5, 1, (1, 3, 2), (1, 5, 0)),
        (7, 1, (1, 3, 4), (1, 5, 0)),
        (7, 4, (1, 6, 1), (1, 7, 0)),
    ],
)
def test_two_low_spells(at_table, attacks, passes, first, second):
    table = at_table(mage(attacks=attacks))
    for _ in range(passes):
        to_turn(table)
        table.do(do.Next())
    assert (cast_through(table, "L6"), cast_through(table, "L6")) == (first, second)


@covers("4020", "4030")
@pytest.mark.parametrize(("spell", "melee"), [("L7", 1), ("L10", 1), ("L11", 2), ("L15", 2)])
@pytest.mark.parametrize(("attacks", "attack"), [(2, 2), (3, 3), (4, 4), (5, 4), (7, 4)])
def test_longer_spells_go_off_on_the_fourth_attack_and_take_them_all(at_table, spell, melee, attacks, attack):
    assert cast_through(at_table(mage(attacks=attacks)), spell) == (melee, attack, 0)


@covers("6010")
@pytest.mark.parametrize(
    ("keys", "rules", "spell", "goes_off"),
    [
        ({"level": 3}, "combined", "L7", 4),
        ({"level": 4}, "combined", "L8", 2),
        ({"level": 4}, "combined", "L9", 4),
        ({"ley_line_walker": True}, "combined", "L8", 2),
        ({"ley_line_walker": True}, "combined", "L9", 4),
        ({"ley_line_walker": True, "level": 9}, {"without": [6010]}, "L7", 4),
    ],
)
def test_the_wider_band(at_table, keys, rules, spell, goes_off):
    assert cast_through(at_table(mage(**keys), rules), spell)[1] == goes_off


def refused(table, command):
    before = seen(table.status())
    with pytest.raises(meleeround.Refusal) as caught:
        table.do(command)
    assert seen(table.status()) == before
    return caught.value


def test_what_cannot_be_begun_is_refused_by_its_rule_and_spends_nothing(at_table):
    table = at_table(mage(attacks=7, ppe=20))
    assert "Did you mean 'Blind'" in refused(table, do.Cast("M", "Blund", "X")).message
    assert "Name the target" in refused(table, do.Cast("M", "Blind")).message
    cast_through(table, "L6")
    to_turn(table)
    assert [refused(table, do.Cast("M", spell, "X")).rule for spell in ("L7", "L11")] == ["4020", "4030"]
    cast_through(table, "Ward", None)
    assert refused(table, do.Cast("M", "Ward")).rule == "4010"
    to_turn(table)
    assert "takes 10 P.P.E., and M has 9" in refused(table, do.Cast("M", "L6", "X")).message
    table.do(do.Set("M", "attacks", "1"))
    assert refused(table, do.Cast("M", "Ward")).rule == "4010"


BLOW = {"strike": 9, "defense": 20}


@covers("4040")
@pytest.mark.parametrize(
    ("command", "disrupts"),
    [
        (Attack("X", "M", defend="dodge", rolls=MISS), True),
        (Attack("X", "M", "blade", defend="dodge", rolls={"strike": 2}), False),  # a miss needs no dodge
        (Attack("X", "M", "blade", defend="dodge", rolls=BLOW), True),
        (Attack("X", "M", "blade", defend="parry", rolls=BLOW), False),
        (Attack("X", "M", defend="auto-dodge", rolls=BLOW), False),
        (Attack("X", "M", "blade", roll_with_impact=True, rolls=hit(2)), True),
        (Attack("X", "M", defend="simultaneous", rolls=MISS), True),
        (Attack("X", "M", rolls=hit(20)), False),
        (Attack("X", "M", rolls=hit(20, knockdown=20)), True),
        (do.Damage(("M",), "61 MD"), True),
        (do.Horror("X", rolls={"save": 12}), False),
        (do.Horror("X", rolls={"save": 11}), True),
        (do.Move(("M",), "spd5"), False),
        (do.Move(("M",), "spd6"), True),
        (do.Hide(("M",)), False),
        (do.Cover(("M",), 4), False),
        (do.Damage(("M",), "30 SDC", direct=True), False),
        (do.Damage(("M",), "31 SDC", direct=True), True),
        (do.Damage(("M",), "31 SDC", direct=True, disrupt=False), False),
        (do.Damage(("M",), "50 SDC", direct=True, disrupt=False), True),
        (do.Condition(("M",), "stun"), True),
        (do.Condition(("M",), "paralysis"), True),
        (do.Act("M", "opens a door", force=True), True),
        (do.Disrupt("M"), True),
    ],
)
def test_what_disrupts_a_spell(at_table, command, disrupts):
    table = at_table(mage(bonuses={"auto_dodge": 0}))
    table.do(do.Cast("M", "L9", "X"))
    state = table.do(command).combatants["M"]
    assert (state.casting is None, state.ppe) == (disrupts, 100)
    assert table.undo().combatants["M"].casting.spell == "L9."


def test_a_disrupted_spell_frees_the_attacks_that_it_had_not_reached(at_table):
    table = at_table(mage(attacks=5))
    table.do(do.Cast("M", "L11", "X"))
    assert table.do(Attack("X", "M", defend="dodge", rolls=MISS)).combatants["M"].attacks_left == 3
    assert cast_through(table, "L6") == (1, 4, 1)


def test_busy_hands_cannot_parry(at_table):
    table = at_table()
    table.do(do.Cast("M", "Ward"))
    assert refused(table, Attack("X", "M", "blade", defend="parry")).rule == "4040"
    assert not table.do(Attack("X", "M", "blade", defend="parry", rolls=BLOW, force=True)).combatants["M"].casting


def test_the_table_is_told_what_a_dodge_costs_and_asked_about_a_wound(at_table):
    table = at_table()
    table.do(do.Cast("M", "L6", "X"))
    with pytest.raises(meleeround.NeedDecision) as need:
        table.do(Attack("X", "M", defend="ask"), ask=True)
    assert "AND THE SPELL" in need.value.question.labels[1]
    wound = do.Damage(("M",), "31 SDC", direct=True)
    with pytest.raises(meleeround.NeedDecision) as need:
        table.do(wound, ask=True)
    assert table.do(wound, ask=True, answers={need.value.key: "no"}).combatants["M"].casting


@covers("4050")
@pytest.mark.parametrize(("whisper", "known_to"), [(True, "party"), (False, None)])
def test_a_whispered_spell_is_secret_until_it_goes_off(at_table, whisper, known_to):
    table = at_table()
    assert table.do(do.Cast("M", "L6", "X", whisper=whisper)).events[0].known_to == known_to
    to_turn(table)
    assert table.do(do.Next()).events[0].known_to is None


def test_a_spell_is_aimed_when_it_goes_off(at_table):
    table = at_table(foe=[soldier("X"), soldier("Y")])
    table.do(do.Cast("M", "L6", "X"))
    table.do(do.Leave(("X",)))
    to_turn(table)
    with pytest.raises(Illegal, match="--target"):
        table.do(do.Next())
    assert table.do(do.Next(target="Y")).combatants["Y"].armor["main body"] == 49


@pytest.mark.parametrize("first", ["M", "X"])
def test_an_effect_ends_on_its_casters_turn_and_undo_brings_it_back(at_table, first):
    table = at_table(mage(force_field=5))
    cast_through(table, "Ward", None)
    table.do(do.Damage(("M",), "4 MD"))
    initiative = {f"initiative@{name}": 20 if name == first else 1 for name in "MX"}
    while (status := meleeround.Campaign(table.path).status()).combatants["M"].effects:
        assert status.combatants["M"].force_field == 11
        before = seen(status)
        table.do(do.Next(rolls=initiative))
    state = status.combatants["M"]
    assert (status.melee, status.pass_number, status.turn, state.force_field, state.full.force_field) == (
        3,
        2,
        "M",
        5,
        5,
    )
    assert seen(table.undo()) == before


def test_an_effect_ends_even_if_its_caster_is_gone_and_spares_an_older_condition(at_table):
    table = at_table(foe=[person("X", conditions=["blind"]), person("Y")])
    table.do(do.Condition(("foes",), "blind", melees=1))
    table.do(do.Leave(("M",)))
    while (status := table.do(do.Next())).melee == 1:
        assert status.combatants["Y"].conditions == ["blind"]
    assert [status.combatants[name].conditions for name in "XY"] == [["blind"], []]


def test_a_spell_cast_beforehand_is_carried_in_and_effects_end_with_the_fight(at_table):
    table = at_table()
    table.do(do.End())
    table.do(do.Cast("M", "Ward"))
    begun = table.do(do.Start({"rules": "classic", "sides": {"foes": [person("X")]}}, party=True)).combatants["M"]
    assert (begun.force_field, begun.ppe, begun.effects[0].melees_left) == (10, 99, 2)
    rested = table.do(do.End()).combatants["M"]
    assert (rested.force_field, rested.ppe, rested.effects) == (None, 99, [])
