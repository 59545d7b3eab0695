"""The strike roll, and called shots."""

from rules.tagging import covers
from rules.worked import (
    BARE,
    BEAST,
    BLADE,
    BORG,
    BURST,
    CANNON,
    CLUB,
    GRENADE,
    MISSILE,
    RIFLE,
    ROBOT,
    SPEAR,
    Case,
    armor,
    bonus,
    cases,
    combined,
    without,
)

SHARP = bonus(shoot=5) | {"sharpshooter": True}


@cases(
    Case(strike=7).gives(hit=False, needed=8, place=None, multiplier=0, damage=0),
    Case(strike=8).gives(hit=True, place="main body"),
    Case(strike=4, arm=BLADE).gives(hit=False, needed=5),
    Case(strike=5, arm=BLADE).gives(hit=True),
    Case(strike=7, arm=SPEAR).gives(hit=False),
    Case(strike=4, rules=combined(ranged_needs=5)).gives(hit=False),
    Case(strike=5, rules=combined(ranged_needs=5)).gives(hit=True),
    Case(arm=BLADE, rules=combined(ranged_needs=15)).gives(needed=5),
    Case(strike=20, modifier=-30).gives(hit=True, total=-10, multiplier=1),
    Case(strike=19, modifier=-30).gives(hit=False),
    Case(arm=RIFLE | {"strike": 2}, modifier=-1, al=bonus(shoot=4)).gives(total=15),
    Case(bo={"cover": 3}).gives(total=7),
    Case(bo={"cover": 3}, arm=GRENADE).gives(total=7),
    Case(bo={"cover": 3}, arm=BLADE).gives(total=10),
    Case(al={"conditions": ["blind"]}).gives(total=5),
    Case(strike=19).gives(critical=False),
    Case(strike=2).gives(critical=False),
)
def test_the_ordinary_number(case):
    case.check()


@cases(
    Case(arm=BLADE).gives(total=11),
    Case(arm=SPEAR).gives(total=12),
    Case(arm=GRENADE).gives(total=12),
    Case(arm=CANNON).gives(total=13),
    Case(arm=MISSILE).gives(total=13),
    Case(arm=BURST).gives(total=14),
)
def test_each_kind_of_weapon_has_its_bonus(case):
    case.check(al=bonus(strike=1, throw=2, shoot=3, burst=4))


@covers("2060", "2070", "2080")
@cases(
    Case(target_moving="spd4").gives(needed=8),
    Case(target_moving="spd5", strike=11).gives(needed=12, hit=False),
    Case(target_moving="spd5", strike=12).gives(hit=True),
    Case(target_moving="3.4mph").gives(needed=8),
    Case(target_moving="3.41mph").gives(needed=12),
    Case(target_moving="40mph").gives(total=10),
    Case(target_moving="40.1mph").gives(total=7, needed=12),
    Case(target_moving="spd58").gives(total=10),
    Case(target_moving="spd59").gives(total=7),
    Case(target_moving="64kph").gives(total=10),
    Case(target_moving="65kph").gives(total=7),
    Case(target_moving="50mph", arm=BLADE).gives(total=10, needed=5),
    Case(target_moving="50mph", arm=GRENADE).gives(total=7, needed=12),
    Case(target_moving="50mph", rules=without("2060")).gives(total=7, needed=8),
    Case(target_moving="50mph", rules=without("2080")).gives(total=10, needed=12),
    Case(target_moving="spd5", rules=combined(ranged_needs=15)).gives(needed=15),
    Case(bo={"moving": "50 mph"}).gives(total=7, needed=12),
)
def test_moving_targets(case):
    case.check()


@covers("R5-fumble")
@cases(
    Case(strike=1).gives(hit=False, total=0),
    Case(strike=2).gives(hit=True, total=22),
    Case(strike=1, rules=without("R5-fumble")).gives(hit=False, total=21),
    Case(strike=1, at="head", rules="classic").gives(hit=False),
    Case(defend="dodge", defense=1).gives(hit=True, against=0, multiplier=7),
    Case(defend="dodge", defense=2).gives(hit=False, against=42),
    Case(defend="dodge", defense=1, rules=without("R5-fumble")).gives(hit=True, against=41, multiplier=1),
)
def test_a_natural_1(case):
    case.check(al=bonus(shoot=20), bo=bonus(dodge=40))


@covers("R5-body")
@cases(
    Case(at="head").gives(total=10, needed=10, place="head", multiplier=3),
    Case(at="head", strike=9).gives(hit=False, place=None),
    Case(at="vitals").gives(total=10, place="vitals", multiplier=3),
    Case(at="throat", strike=15).gives(total=10, multiplier=4),
    Case(at="eye", strike=19).gives(total=14, multiplier=4),
    Case(at="left leg").gives(total=15, multiplier=3),
    Case(at="right hand", strike=9).gives(total=14, multiplier=2),
    Case(at="head", arm=CLUB, strike=19).gives(total=19, needed=10, multiplier=3),
    Case(at="head", strike=15, rules=without("R5")).gives(multiplier=3),
    Case(at="head", strike=11, target_moving="spd5").gives(needed=12, hit=False),
    Case(at="main body").gives(total=20, needed=8, multiplier=3),
    Case(at="head", bo=BEAST).gives(total=10, needed=10, multiplier=3),
    Case(at="head", bo={"armor": {"sdc": 50, "ar": 12}}).gives(needed=10, multiplier=3),
    Case(at="head", bo=BARE | {"force_field": "0/30"}).gives(needed=10),
    Case(at="head", bo=BARE | {"force_field": "1/30"}).gives(needed=12),
    Case(at="head", bo=armor("0/30")).gives(needed=12),
    Case(at="head", bo=BORG).gives(needed=12),
    Case(at="head", rules=without("R5-body"), strike=11).gives(total=12, needed=12, multiplier=1),
    Case(at="head", rules={"base": "rule-of-5", "without": ["R5-body"]}).gives(total=20, needed=12),
)
def test_called_shots_at_bare_targets(case):
    case.check(al=bonus(shoot=10, strike=10), bo=BARE)


@covers("R5-machine")
@cases(
    Case(at="head").gives(total=10, needed=10, place="head", multiplier=1, parts={"head": 20}, mdc=100),
    Case(at="head", strike=9).gives(hit=False, mdc=100),
    Case(at="turret", strike=15).gives(total=15, multiplier=2),
    Case(at="vitals").gives(total=15, needed=8, place="main body"),
    Case(at="left leg").refused(),
    Case(at="left leg", bo=BEAST | {"kind": "vehicle"}).gives(total=10, needed=10, mdc=90),
    Case(at="head", bo=ROBOT | {"kind": "supernatural"}).gives(total=10, multiplier=1, parts={"head": 20}, mdc=100),
    Case(at="head", bo=ROBOT | {"kind": "borg"}).gives(total=8, needed=12),
    Case(at="head", bo=armor(50, type="power")).gives(total=8, needed=12),
    Case(at="head", bo=armor(50), rules=without("2010")).gives(total=10, needed=10, multiplier=1),
    Case(at="head", bo=BORG, rules="rule-of-5").gives(total=10, needed=10),
    Case(at="head", rules=without("R5-machine")).gives(total=8, needed=12, place="main body"),
    Case(at="turret", rules=without("R5-machine")).gives(total=10, needed=12),
)
def test_called_shots_at_machines(case):
    case.check(al=bonus(shoot=5), bo=ROBOT)


@covers("2010", "2020", "2030", "2040")
@cases(
    Case(at="head", strike=14).gives(total=12, needed=12, place="head", spent=(1, 0)),
    Case(at="head", strike=13).gives(hit=True, needed=12, place="main body"),
    Case(at="head", strike=10).gives(total=8, place="main body"),
    Case(at="head", strike=9).gives(hit=False),
    Case(at="head", strike=13, target_moving="spd5").gives(hit=False),
    Case(at="head", strike=7, arm=BLADE, al=bonus(strike=5)).gives(total=5, place="main body"),
    Case(at="head", strike=20, modifier=-20).gives(place="head"),
    Case(at="head", strike=19, modifier=2).gives(total=18, multiplier=2),
    Case(at="head", strike=18).gives(total=16, multiplier=1),
    Case(at="head", arm=RIFLE | {"strike": 1}).gives(total=9),
    Case(at="head", modifier=-3).gives(total=5),
    Case(at="left arm").gives(total=8),
    Case(at="right leg").gives(total=8),
    Case(at="left hand").gives(total=6),
    Case(at="right foot").gives(total=6),
    Case(at="throat").gives(total=6),
    Case(at="eye").gives(total=6),
    Case(at="vitals").gives(total=15, needed=8, place="main body"),
    Case(at="head", bo=armor(50, locations={"head": {"mdc": 9, "penalty": -1}})).gives(total=11),
    Case(at="head", bo=armor(50, locations={"head": {"mdc": 9, "penalty": 0}})).gives(total=12),
    Case(at="wing", bo=armor(50, locations={"wing": 9})).gives(total=12, place="wing"),
    Case(at="head", rules=without("2030")).gives(total=12),
    Case(at="eye", rules=without("2030")).gives(total=6),
    Case(at="left hand", rules=without("2040")).gives(total=12),
    Case(at="head", rules=combined(ranged_needs=14)).gives(needed=14),
    Case(at="head", special=True).gives(total=11, spent=(2, 0)),
    Case(at="head", special=True, al=bonus()).refused("2010"),
    Case(at="head", special=True, arm=CANNON).refused("2010"),
    Case(at="head", special=True, rules="classic").refused("2010"),
    Case(special=True).refused("2010"),
    Case(at="antenna").refused(),
    Case(at="head", al=bonus(shoot=1)).gives(total=6),
    Case(at="head", strike=16, modifier=-9, arm=CLUB, al={"critical": 16, "bonuses": {"strike": 4}}).gives(
        place="main body", critical=True
    ),
)
def test_called_shots_at_armor(case):
    case.check(al=SHARP)


@cases(
    Case(strike=7).gives(total=12, needed=12, place="head"),
    Case(strike=6).gives(place="main body"),
    Case(strike=2).gives(hit=False),
    Case(bo=armor(50, locations={"head": {"mdc": 9, "penalty": -3}})).gives(total=12),
    Case(bo=BARE).gives(total=15, multiplier=1),
    Case(bo=BORG | {"locations": {"arms": 9}} | armor(50, locations={"head": {"penalty": -3}})).gives(
        total=12, main=40
    ),
)
def test_called_shots_in_the_base_game(case):
    case.check(rules="classic", al=bonus(shoot=5), at="head")


@cases(
    Case(rules=combined(tables={"called_shots": {"2010": {"needs": 9, "head": -1}}})).gives(total=9, place="head"),
    Case(rules=combined(tables={"called_shots": {"R5-body": {"head": 0}}}), bo=BARE).gives(total=10, multiplier=3),
    Case(rules=combined(tables={"stages": {"R5-body": {"head": 4}}}), bo=BARE, modifier=10).gives(multiplier=5),
)
def test_replaced_called_shot_tables(case):
    case.check(at="head")
