"""From the damage dice to the figure that reaches the target."""

from rules.tagging import covers
from rules.worked import (
    BARE,
    BLADE,
    BURST,
    CLUB,
    GRENADE,
    MISSILE,
    RIFLE,
    SLUG,
    SPEAR,
    Case,
    armor,
    bonus,
    cases,
    combined,
    has,
    scores,
    without,
)

STRONG = scores(PS=20)
WEAK = scores(PS=5)


@covers("R5")
@cases(
    Case(strike=12).gives(multiplier=1),
    Case(strike=13).gives(multiplier=2, damage=20, cites=has("R5")),
    Case(strike=17).gives(multiplier=2),
    Case(strike=18).gives(multiplier=3),
    Case(strike=16, target_moving="spd5").gives(multiplier=1),
    Case(strike=17, target_moving="spd5").gives(multiplier=2),
    Case(defend="dodge", defense=14).gives(multiplier=1),
    Case(defend="dodge", defense=13).gives(multiplier=2),
    Case(defend="dodge", defense=2).gives(multiplier=4),
    Case(defend="dodge", defense=2, bo=bonus(dodge=-9)).gives(against=-7, multiplier=4),
    Case(arm=SPEAR).gives(multiplier=3),
    Case(arm=BURST).gives(multiplier=3),
    Case(arm=BLADE).gives(multiplier=1),
    Case(arm=GRENADE).gives(multiplier=1),
    Case(arm=MISSILE).gives(multiplier=1),
    Case(rules=without("R5")).gives(multiplier=1),
    Case(arm=BLADE, rules=combined(rule_of_5_melee=True)).gives(multiplier=3),
    Case(arm=BLADE, rules=combined(rule_of_5_melee=True), defend="parry", defense=13).gives(multiplier=2),
    Case(arm=BLADE, rules=combined(rule_of_5_melee=True, without=["R5"])).gives(multiplier=1),
    Case(rules=combined(rule_of_5_margin="floored"), defend="dodge", defense=2).gives(against=2, multiplier=3),
    Case(rules=combined(rule_of_5_margin="floored"), defend="dodge", defense=9).gives(multiplier=2),
    Case(rules=combined(rule_of_5_margin="floored"), defend="dodge", defense=1).gives(multiplier=4),
    Case(rules=combined(rule_of_5_margin="opposed")).gives(multiplier=1),
    Case(rules=combined(rule_of_5_margin="opposed"), defend="dodge", defense=2).gives(multiplier=4),
    Case(rules=combined(ranged_needs=5), at="head", strike=14).gives(place="main body", multiplier=2),
    Case(defend="dodge", defense=2, bo=bonus(dodge=-9), strike=15).gives(multiplier=4),
    Case(defend="dodge", defense=2, bo=bonus(dodge=-9), strike=14).gives(multiplier=3),
)
def test_the_margin(case):
    case.check(strike=18)


@covers("5005")
@cases(
    Case(damage=24).gives(damage=24),
    Case(damage=5).refused(),
    Case(damage=5, quick=False).gives(damage=5),
    Case(damage=83, arm=RIFLE | {"damage": "2D4x10+3 M.D."}).gives(damage=83),
    Case(damage=33, arm=RIFLE | {"damage": "2D4x10+3 M.D."}).refused(),
    Case(damage=24, rules=without("5005")).refused("5005"),
)
def test_quick_damage(case):
    case.check(arm=RIFLE | {"damage": "4D6 M.D."}, quick=True)


@covers("4510")
@cases(
    Case(arm=CLUB, al=STRONG).gives(damage=15, scale="SDC", stand_in=False),
    Case(arm=CLUB, al=scores(PS=60)).gives(damage=55),
    Case(arm=CLUB, al=STRONG, strike=20, rules="classic").gives(damage=30),
    Case(arm=CLUB, al=STRONG | bonus(damage=2)).gives(damage=12),
    Case(arm=CLUB, al=STRONG | {"extra": {"damage": 2}}).gives(damage=17),
    Case(arm=CLUB, al=WEAK).gives(damage=8, stand_in=True),
    Case(arm=CLUB, al=WEAK | bonus(damage=0)).gives(damage=10, stand_in=False),
    Case(arm=BLADE, al=STRONG).gives(damage=10),
    Case(arm=SLUG, al=STRONG).gives(damage=10),
    Case(arm=BLADE, al=WEAK).gives(damage=8, stand_in=True),
    Case(arm=SPEAR, al=WEAK).gives(damage=8),
    Case(arm=SLUG, al=WEAK).gives(damage=8),
    Case(al=WEAK, strike=13).gives(damage=16),
    Case(al=WEAK, damage=1).gives(damage=1),
    Case(al=scores(PS=8)).gives(damage=9),
    Case(al=scores(PS=9)).gives(damage=10, stand_in=False),
    Case(al=scores(PS=15)).gives(damage=10, stand_in=False),
    Case(al=WEAK, arm=GRENADE).gives(damage=10),
    Case(al=WEAK, arm=MISSILE).gives(damage=10),
    Case(al=WEAK, arm=RIFLE | {"mount": "bionic"}).gives(damage=10),
    Case(al=WEAK, arm=BLADE | {"mount": "natural"}).gives(damage=10),
    Case(al=WEAK | armor(99, type="power", ps=25)).gives(damage=10),
    Case(al=WEAK, rules=without("4510")).gives(damage=10, stand_in=False),
    Case(al=WEAK, rules=without("4510"), arm=CLUB).gives(damage=10),
    Case(damage=2).gives(damage=2),
    Case(al=WEAK, damage=2).gives(damage=1),
)
def test_strength(case):
    case.check()


@cases(
    Case(weapon="punch", damage=4, bo=BARE).gives(damage=4, scale="SDC", sdc=26, shots=0),
    Case(weapon="punch", damage=5).refused(),
    Case(weapon="punch", damage=4, al=STRONG).gives(damage=9),
    Case(weapon="punch", al=STRONG | {"punch": "2D6 M.D."}, strike=19).gives(damage=10, scale="MD"),
    Case(arm=BLADE | {"adds_punch": True}, al={"punch": "2D6 M.D."}, punch=7).gives(damage=17),
    Case(arm=BLADE | {"adds_punch": True}, punch=4).gives(damage=10),
    Case(arm=BLADE | {"adds_punch": True}, punch=4, rules=combined(md_ratio=2)).gives(damage=12),
    Case(arm=CLUB | {"adds_punch": True}, al=STRONG, punch=4).gives(damage=19),
    Case(arm=CLUB | {"adds_punch": True}, al={"punch": "2D6 M.D."}, punch=7).gives(main=193),
    Case(weapon="punch", damage=4, al={"weapons": None}).gives(damage=4),
    Case(weapon="punch", al={"weapons": [RIFLE, CLUB | {"name": "punch"}]}).gives(damage=10),
)
def test_punches(case):
    case.check()


@covers("5110")
@cases(
    Case(strike=17).gives(damage=10),
    Case().gives(damage=14, multiplier=1, stand_in=True),
    Case(strike=17, modifier=5).gives(damage=10),
    Case(strike=20, rules="optimised").gives(damage=24, multiplier=2),
    Case(roll_with_impact=True, impact=19).gives(damage=7),
    Case(al={"heavy_number": 18}).gives(damage=14, stand_in=False),
    Case(arm=BLADE | {"mount": "bionic"}).gives(damage=14),
    Case(arm=BLADE | {"mount": "natural"}).gives(damage=10),
    Case(arm=BLADE | {"adds_punch": True}, al=STRONG | {"punch": "1D6 M.D."}, punch=1).gives(damage=11),
    Case(arm=CLUB).gives(damage=15),
    Case(arm=SPEAR, rules="optimised").gives(damage=10),
    Case(at="head").gives(place="head", damage=10),
    Case(at="head", modifier=-5).gives(place="main body", damage=10),
    Case(at="vitals").gives(damage=14),
    Case(rules=without("5110")).gives(damage=10, stand_in=False),
    Case(rules=without("5100")).gives(damage=14),
    Case(heavy=6).gives(damage=16),
    Case(al=scores(PS=10), strike=20).gives(damage=14),
    Case(arm=BLADE | {"mount": "natural"}, strike=20).gives(damage=10),
)
def test_heavy_melee_strikes(case):
    case.check(arm=BLADE, al=STRONG, strike=18, heavy=4)
