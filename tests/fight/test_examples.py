from typing import get_args

import pytest

import meleeround
from meleeround.app.loading import examples
from meleeround.sheets.gear import WeaponKind
from meleeround.sheets.sheet import Kind


@pytest.mark.parametrize("name", examples())
def test_an_example_is_clean_and_either_side_can_win_it(name):
    assert meleeround.check(f"example:{name}").warnings == []
    encounter = meleeround.load(f"example:{name}")
    assert {meleeround.run(encounter, seed=seed).winner for seed in range(40)} >= set(encounter.sides)


def test_the_examples_use_every_kind_of_weapon_and_combatant():
    kinds, weapons = set(), set()
    for name in examples():
        encounter = meleeround.load(f"example:{name}")
        sheets = [sheet for side in encounter.sides.values() for sheet in side]
        carried = {w.name: w.kind for s in sheets for w in (*s.weapons, *(s.armor.weapons if s.armor else ()))}
        kinds |= {sheet.kind for sheet in sheets}
        events = [event for seed in range(10) for event in meleeround.run(encounter, seed=seed).events]
        weapons |= {carried.get(result.weapon.split(" (")[0]) for event in events for result in event.results}
    assert kinds == set(get_args(Kind))
    assert weapons >= set(get_args(WeaponKind))
