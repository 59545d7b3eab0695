"""Parries, dodges, simultaneous attacks and blasts."""

from rules.tagging import covers
from rules.worked import (
    BARE,
    BLADE,
    CLUB,
    GRENADE,
    MISSILE,
    RIFLE,
    SPEAR,
    Case,
    armor,
    bonus,
    cases,
    has,
    lacks,
    scores,
    without,
)

NIMBLE = bonus(parry=1, dodge=2, auto_dodge=3)
ARMED = {"weapons": [BLADE]} | bonus()


@cases(
    Case(defend="parry", defense=9).gives(hit=False, against=10, spent=(1, 0)),
    Case(defend="parry", defense=8).gives(hit=True, against=9),
    Case(defend="parry", defense=9, bo={"hand_to_hand_attacks": 0}).gives(spent=(1, 1), attacks_left=1),
    Case(defend="parry", strike=4, bo={"hand_to_hand_attacks": 0}).gives(against=None, spent=(1, 0)),
    Case(defend="parry", defense=9, arm=SPEAR).gives(hit=False),
    Case(defend="parry", arm=RIFLE).refused(),
    Case(defend="parry", arm=GRENADE).refused(),
    Case(defend="parry", arm=MISSILE).refused(),
    Case(defend="dodge", defense=8).gives(hit=False, against=10, spent=(1, 1), attacks_left=3),
    Case(defend="dodge", defense=7).gives(hit=True, spent=(1, 1)),
    Case(defend="dodge", defense=7, strike=4).gives(against=None, spent=(1, 0), unused_rolls=has("defense")),
    Case(defend="dodge", defense=20, modifier=30).gives(hit=False),
    Case(defend="dodge", defense=19, modifier=30).gives(hit=True),
    Case(defend="dodge", defense=8, arm=MISSILE, volley=3).gives(hit=False),
    Case(defend="dodge", arm=MISSILE, volley=4).refused(),
    Case(defend="auto-dodge", arm=MISSILE, volley=4).refused(),
    Case(defend="auto-dodge", defense=7).gives(hit=False, against=10, spent=(1, 0)),
    Case(defend="auto-dodge", bo=scores(PP=30)).refused(),
    Case(defend="dodge", defense=15, bo={"conditions": ["blind"]}).gives(against=5),
    Case(defend="parry", defense=15, bo={"conditions": ["blind"]}).gives(against=5),
    Case(defend="dodge", bo={"conditions": ["paralysis"]}).refused(),
    Case(defend="dodge", bo={"hp": "0/20"}).refused(),
)
def test_each_defense(case):
    case.check(arm=BLADE, bo=NIMBLE)


@covers("2120")
@cases(
    Case(defend="dodge").gives(against=17, hit=False, spent=(1, 1)),
    Case(defend="dodge", strike=2).gives(against=None, spent=(1, 1)),
    Case(defend="dodge", strike=2, arm=SPEAR).gives(spent=(1, 0)),
    Case(defend="dodge", strike=2, arm=MISSILE).gives(spent=(1, 0)),
    Case(defend="auto-dodge").gives(against=18, spent=(1, 0)),
    Case(defend="dodge", rules=without("2120")).gives(against=5, hit=True),
    Case(defend="auto-dodge", rules=without("2120")).gives(against=5),
    Case(defend="dodge", rules=without("2120"), strike=2).gives(spent=(1, 0)),
    Case(defend="dodge", rules=without("2120"), bo=bonus(dodge=-2)).gives(against=3),
    Case(defend="dodge", rules=without("2120"), arm=SPEAR).gives(against=17),
    Case(defend="auto-dodge", strike=2).gives(spent=(1, 0), cites=lacks("2120")),
)
def test_dodging_gunfire(case):
    case.check(bo=NIMBLE, defense=15)


@covers("R5-critical")
@cases(
    Case(defend="dodge", defense=20).gives(hit=True, multiplier=1, cites=has("R5-critical")),
    Case(defend="dodge", defense=20, strike=19).gives(hit=False),
    Case(defend="dodge", defense=20, rules="optimised").gives(hit=False),
    Case(defend="dodge", defense=19, rules="optimised").gives(hit=True, against=21, multiplier=2),
    Case().gives(multiplier=3),
    Case(rules=without("R5-critical")).gives(multiplier=4),
    Case(arm=CLUB, al={"critical": 18}, strike=17, rules="classic").gives(critical=False, multiplier=1),
    Case(arm=CLUB, al={"critical": 18}, strike=18, rules="classic").gives(critical=True, multiplier=2),
    Case(arm=CLUB, al={"critical": 18}, strike=18).gives(multiplier=1, cites=has("R5-critical")),
    Case(arm=CLUB, al={"critical": 18}, strike=18, defend="parry", defense=17).gives(hit=False),
    Case(arm=CLUB, al={"critical": 18}, strike=18, modifier=-14).gives(hit=False),
    Case(arm=SPEAR, al={"critical": 18}, strike=18, rules="classic").gives(multiplier=1),
)
def test_criticals(case):
    case.check(bo=NIMBLE, strike=20)


@cases(
    Case(rolls={"strike@Bo": 5, "damage@Bo": 4}).gives(main=190, al={"main": 46}, spent=(1, 1), against=None),
    Case(rolls={"strike@Bo": 4}).gives(main=190, al={"main": 50}, spent=(1, 1)),
    Case(rolls={"strike@Bo": 5, "damage@Bo": 4}, strike=2).gives(hit=False, al={"main": 46}, spent=(1, 1)),
    Case(rolls={"strike@Bo": 5, "damage@Bo": 4}, bo=ARMED | BARE).gives(status="dead", al={"main": 46}),
    Case(rolls={"strike@Bo": 5, "damage@Bo": 4}, damage=70).gives(attacks_left=0, borrowed=0, al={"main": 46}),
    Case(rolls={"strike@Bo": 5, "damage@Bo": 4}, counter_with="punch", al=BARE).gives(al={"sdc": 26}),
    Case(rolls={"strike@Bo": 16, "damage@Bo": 4}, counter_at="head").gives(al={"armor": {"head": 21}}),
    Case(bo={"weapons": [BLADE | {"attack_cost": 2}]}, rolls={"strike@Bo": 2}).gives(spent=(1, 2)),
    Case(bo={"weapons": [RIFLE | {"payload": "0/20"}]}, counter_with="arm").refused(),
)
def test_simultaneous_attacks(case):
    case.check(defend="simultaneous", al=armor(50), bo=ARMED)


@covers("4900")
@cases(
    Case().gives(hit=True, main=189, cy={"main": 195}),
    Case(damage=1).gives(cy={"main": 199}),
    Case(defend="dodge", defense=9).gives(hit=True, damage=11),
    Case(defend="dodge", defense=10).gives(hit=False, place="main body", multiplier=1, damage=5),
    Case(defend="dodge", defense=15).gives(damage=5),
    Case(defend="dodge", defense=16).gives(place=None, multiplier=0, damage=0, cy={"main": 195}),
    Case(defend="dodge", defense=19, rules=without("4900")).gives(damage=5),
    Case(defend="dodge", defense=19, arm=MISSILE).gives(damage=5),
    Case(defend="dodge", defense=16, arm=GRENADE | {"radius": "10 ft"}).gives(damage=5),
    Case(defend="dodge", defense=17, arm=GRENADE | {"radius": "10 ft"}).gives(damage=0),
    Case(defend="dodge", defense=20, modifier=10).gives(damage=5),
    Case(defenses={"Cy": "dodge"}, rolls={"defense@Cy": 15}).gives(cy={"main": 195, "attacks_left": 3}),
    Case(defenses={"Cy": "dodge"}, rolls={"defense@Cy": 16}).gives(main=189, cy={"main": 200}),
    Case(defenses={"Cy": "dodge"}, rules=without("4900")).refused("4900"),
    Case(defenses={"Cy": "dodge"}, arm=MISSILE).refused("4900"),
    Case(strike=7).gives(hit=False, main=200, cy={"main": 200}),
    Case(strike=7, blast=(), near=("Cy",)).gives(main=200, cy={"main": 195}),
    Case(strike=7, blast=(), near=("Bo",)).gives(hit=False, place="main body", multiplier=1, damage=5),
    Case(blast=(), near=("Cy",)).gives(main=189, cy={"main": 200}),
    Case(target="ground", blast=("Bo", "Cy")).gives(main=195, cy={"main": 195}),
    Case(blast=("Al",), al=armor(50), rolls={"knockdown@Al": 100}).gives(al={"main": 45, "attacks_left": 3}),
    Case(strike=20, rules="optimised").gives(damage=22, cy={"main": 195}),
    Case(also_roll=("Cy",), rolls={"impact@Cy": 10}).gives(cy={"main": 198, "attacks_left": 3}),
    Case(arm=RIFLE).refused(),
    Case(arm=RIFLE, target="ground", blast=()).refused(),
    Case(arm=GRENADE | {"radius": None}, blast=(), defend="dodge", defense=10).gives(damage=0),
)
def test_blasts(case):
    case.check(arm=GRENADE, damage=11, blast=("Cy",))


@cases(
    Case(impact=8).gives(damage=5, spent=(1, 1)),
    Case(impact=7).gives(damage=11, spent=(1, 1)),
    Case(impact=8, damage=1).gives(damage=1),
    Case(strike=4).gives(spent=(1, 0)),
    Case(impact=8, defend="dodge", defense=2).gives(damage=5, spent=(1, 2)),
    Case(defend="parry", defense=15).gives(spent=(1, 0)),
    Case(impact=8, arm=GRENADE, defend="dodge", defense=10).gives(damage=2, spent=(1, 2)),
    Case(impact=8, defend="dodge", defense=2, bo=bonus(roll=2) | {"attacks": 1}).gives(damage=5, borrowed=1),
    Case(arm=RIFLE).refused(),
    Case(arm=SPEAR).refused(),
    Case(impact=20).gives(damage=5),
)
def test_rolling_with_the_impact(case):
    case.check(arm=BLADE, damage=11, bo=bonus(roll=2), roll_with_impact=True)
