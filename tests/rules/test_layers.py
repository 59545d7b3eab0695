"""Where damage goes: the cloak, a force field, armor, the body."""

import pytest
from rules.tagging import covers
from rules.worked import (
    BARE,
    BEAST,
    BORG,
    RIFLE,
    ROBOT,
    SLUG,
    Case,
    armor,
    cases,
    combined,
    has,
    lacks,
    resolve,
    scores,
    without,
)

import meleeround

CLOAKED = {"conditions": ["cloak"]}
VEST = {"armor": {"sdc": 15, "ar": 12}}
CAR = BEAST | {"kind": "vehicle", "mdc": None, "sdc": 300, "locations": {"tire": 25}}
LAST_BIT = combined(last_bit_of_armor=True)


@covers("9020")
@cases(
    Case().gives(damage=10, main=194, knockdown=(6, "none")),
    Case(cloak=5).gives(main=195, knockdown=None),
    Case(damage=3).gives(main=200),
    Case(bo=CLOAKED | {"force_field": 5}).gives(force_field=0, main=199),
    Case(bo=CLOAKED | BARE, arm=SLUG, damage=400).gives(sdc=30),
    Case(bo=CLOAKED | BARE, arm=SLUG, damage=401).gives(sdc=29),
    Case(bo=CLOAKED | BARE, arm=SLUG, damage=45, rules=combined(md_ratio=10)).gives(sdc=25),
    Case(al=CLOAKED).gives(total=8),
    Case(al=CLOAKED, rules=without("9020")).gives(total=10, main=190),
    Case(cloak=6).gives(main=196),
)
def test_the_cloak(case):
    case.check(bo=CLOAKED, cloak=4)


@cases(
    Case(bo={"force_field": 10}).gives(force_field=0, main=200, knockdown=(10, "none")),
    Case(bo={"force_field": 9}).gives(force_field=0, main=199),
    Case(bo={"force_field": 9}, rules=LAST_BIT).gives(force_field=0, main=200),
    Case(bo={"force_field": "0/9"}, rules=LAST_BIT).gives(main=190),
    Case(bo=BARE | {"force_field": 9}, arm=SLUG, damage=999).gives(force_field=0, sdc=30),
    Case(bo=BARE | {"force_field": 1}, arm=SLUG, damage=25, rules=combined(md_ratio=10)).gives(sdc=20),
    Case(bo=armor(10)).gives(main=0, sdc=30),
    Case(bo=armor(9)).gives(main=0, sdc=0, hp=-50, status="dead", knockdown=None),
    Case(bo=armor(9), rules=combined(md_ratio=20)).gives(sdc=10, hp=20),
    Case(bo=armor(9), rules=LAST_BIT).gives(main=0, sdc=30),
    Case(bo=armor("0/9"), rules=LAST_BIT).gives(status="dead"),
    Case(bo=BEAST | armor(4)).gives(main=0, mdc=94),
    Case(arm=SLUG, damage=99).gives(main=200, sdc=30),
    Case(arm=SLUG, damage=100).gives(main=199),
    Case(arm=SLUG, damage=999).gives(main=191, knockdown=None),
    Case(arm=SLUG, damage=250, bo=BEAST).gives(mdc=98),
    Case(arm=SLUG, damage=100, rules=combined(md_ratio=10)).gives(main=190, sdc=29),
)
def test_scales_and_overflow(case):
    case.check()


@covers("3010", "3020")
@cases(
    Case(bo=armor(50)).gives(armor={"head": 25, "left leg": 25, "right arm": 12, "left hand": 3, "right foot": 6}),
    Case(bo=armor("20/50")).gives(armor={"head": 25}),
    Case(bo=armor(1)).gives(armor={"head": 1, "left arm": 1, "left hand": 1, "left foot": 1}),
    Case(bo=armor(50, locations={"arms": "8/20"})).gives(armor={"left arm": 8, "left hand": 5, "head": 25}),
    Case(at="throat").gives(place="throat", armor={"head": 90}, main=200),
    Case(at="eye").gives(armor={"head": 90}),
    Case(at="left hand").gives(armor={"left hand": 2, "left arm": 50}),
    Case(at="left hand", rules=without("3020")).gives(armor={"left arm": 40}),
    Case(at="left foot", rules=without("3020")).gives(armor={"left leg": 90}),
    Case(at="left hand", rules=without("3010")).gives(main=190),
    Case(at="head", rules=without("3010")).gives(main=190),
    Case(at="left hand", rules=without("3010"), bo=armor(50, locations={"arms": 48})).gives(armor={"left hand": 2}),
    Case(at="head", bo=armor(50, locations={"head": "0/9"})).gives(main=50, status="dead"),
    Case(at="left hand", bo=armor(50, locations={"hands": "0/9"})).gives(armor={"left arm": 12}, hp=1),
)
def test_armor_pieces(case):
    case.check(strike=18)


@cases(
    Case(bo=VEST, strike=12).gives(main=5, sdc=30),
    Case(bo=VEST, strike=13).gives(main=15, sdc=20),
    Case(bo=VEST, strike=12, modifier=1).gives(main=15, sdc=20),
    Case(bo=VEST, damage=16).gives(main=0, sdc=29),
    Case(bo=VEST, damage=16, rules={"base": "classic", "last_bit_of_armor": True}).gives(sdc=29),
    Case(bo=VEST, strike=12, at="head").gives(main=5, sdc=30),
    Case(bo=VEST, arm=RIFLE, damage=1).gives(main=0, hp=-35),
    Case(bo=BARE | {"ar": 12}, strike=12).gives(hit=True, sdc=30),
    Case(bo=BARE | {"ar": 12}, strike=13).gives(sdc=20),
    Case(bo=BARE | {"ar": 12}, arm=RIFLE).gives(status="dead"),
)
def test_armor_ratings(case):
    case.check(rules="classic", arm=SLUG)


@cases(
    Case(damage=30).gives(sdc=0, hp=20),
    Case(damage=49).gives(hp=1, status="up"),
    Case(damage=50).gives(hp=0, status="coma"),
    Case(damage=60).gives(hp=-10, status="coma"),
    Case(damage=61).gives(hp=-11, status="dead"),
    Case(damage=64, bo=BARE | scores(PE=14)).gives(status="coma"),
    Case(damage=29, bo=BARE | {"hp": None}).gives(sdc=1, status="up"),
    Case(damage=30, bo=BARE | {"hp": None}).gives(sdc=0, status="coma"),
    Case(damage=41, bo=BARE | {"hp": None}).gives(sdc=0, status="dead"),
    Case(arm=RIFLE, damage=99, bo=BEAST).gives(mdc=1, status="up"),
    Case(arm=RIFLE, damage=100, bo=BEAST).gives(mdc=0, status="coma"),
    Case(arm=RIFLE, damage=20, bo=BEAST | {"mdc": 10}).gives(mdc=-10, status="coma"),
    Case(arm=RIFLE, damage=21, bo=BEAST | {"mdc": 10}).gives(mdc=-11, status="dead"),
    Case(damage=50, bo=BARE | {"kind": "borg"}).gives(hp=0, status="coma"),
    Case(bo=BARE | {"mdc": 0}).gives(sdc=20, status="up"),
)
def test_coma_and_death(case):
    case.check(arm=SLUG, bo=BARE)


@cases(
    Case(damage=99).gives(mdc=1, status="up"),
    Case(damage=100).gives(mdc=0, status="destroyed", knockdown=None),
    Case(bo=ROBOT | {"mdc": 5}).gives(mdc=0, status="destroyed"),
    Case(bo=BORG | {"mdc": 5}).gives(mdc=0, status="destroyed"),
    Case(bo=ROBOT | {"mdc": 5, "pilot": {"name": "Di", "hp": 9}}).gives(di={"hp": 9, "status": "up", "side": "two"}),
    Case(at="turret", strike=15, damage=50).gives(parts={"turret": 0}, mdc=100, status="up"),
    Case(at="head", strike=15, bo=ROBOT | {"locations": {"head": "0/30"}}).gives(parts={"head": 0}, mdc=100),
    Case(at="head", strike=16, bo=ROBOT | {"kind": "borg"} | armor(8)).gives(armor={"head": 0}, parts={"head": 24}),
    Case(at="left leg", strike=16, bo=ROBOT | {"kind": "borg"} | armor(8)).gives(armor={"left leg": 0}, mdc=94),
    Case(bo=ROBOT | {"kind": "supernatural", "mdc": 5}).gives(mdc=-5, status="coma"),
    Case(bo=CAR, arm=SLUG, at="tire", strike=15).gives(needed=10, parts={"tire": 15}, sdc=300),
    Case(bo=CAR, at="tire", strike=15).gives(parts={"tire": 0}, sdc=300, conditions=lacks("maimed")),
    Case(bo=CAR, damage=2).gives(sdc=100, status="up"),
    Case(bo=CAR, damage=4).gives(sdc=0, status="destroyed"),
    Case(al=ROBOT | {"locations": {"gun": "1/9"}}, arm=RIFLE | {"mounted_on": "gun"}).gives(hit=True),
    Case(al=ROBOT | {"locations": {"gun": "0/9"}}, arm=RIFLE | {"mounted_on": "gun"}, weapon="arm").refused(),
    Case(at="eye", strike=18, bo=ROBOT | {"kind": "borg"} | armor(50)).gives(place="eye", armor={"head": 15}),
    Case(at="eye").refused(),
)
def test_machines(case):
    case.check(bo=ROBOT)


@cases(
    Case().gives(hp=1, sdc=0, status="up", conditions=has("maimed")),
    Case(at="right foot").gives(hp=1, conditions=has("maimed")),
    Case(at="head", modifier=5).gives(status="dead", conditions=lacks("maimed")),
    Case(rules=combined(limb_overflow="kills")).gives(status="dead", conditions=lacks("maimed")),
    Case(rules=combined(md_ratio=10), damage=1).gives(sdc=10, hp=20, conditions=has("maimed")),
    Case(arm=SLUG, damage=40).gives(status="dead", conditions=lacks("maimed")),
    Case(bo=BEAST).gives(mdc=80, conditions=lacks("maimed")),
    Case(bo=armor(40), strike=16).gives(sdc=30, conditions=lacks("maimed")),
    Case(bo=armor(36), strike=16).gives(hp=1, conditions=has("maimed")),
    Case(bo=BARE | {"hp": "-3/20"}).gives(hp=-3, status="coma"),
    Case(bo=BARE | {"hp": None}).gives(sdc=1, status="up", conditions=has("maimed")),
    Case(bo=BARE | {"hp": "1/20", "sdc": 0}).gives(hp=1, sdc=0, status="up", conditions=has("maimed")),
    Case(bo=BARE | {"hp": "-3/20", "sdc": "5/30"}).gives(hp=-3, sdc=0),
    Case(bo=BARE | {"hp": None, "sdc": "0/30"}).gives(sdc=0, status="coma"),
    Case(bo=CAR | {"locations": None}).gives(status="destroyed", conditions=lacks("maimed")),
    Case(bo=BARE | {"hp": "0/20", "sdc": 0}).gives(hp=0, status="coma"),
)
def test_limbs(case):
    case.check(bo=BARE, at="left arm", strike=15)


@covers("5040", "5050", "5060", "5070")
@pytest.mark.parametrize(
    ("rule", "kind"), [("5040", "explosive"), ("5050", "kinetic"), ("5060", "plasma"), ("5070", "ion")]
)
@cases(
    Case(damage=9).gives(sdc=30),
    Case(damage=10).gives(sdc=29),
    Case(damage=29).gives(sdc=28),
    Case(damage=30, bo=armor(19), rules=LAST_BIT).gives(sdc=29),
    Case(damage=30, bo={"force_field": 15}).gives(sdc=29),
    Case(damage=30, bo={"sdc": "1/30"}).gives(sdc=0, hp=18),
    Case(damage=30, bo=armor(99, type="power")).gives(sdc=27),
    Case(damage=30, bo=BEAST | armor(99)).gives(mdc=100),
)
def test_through_the_armor(rule, kind, case):
    case.check(arm=RIFLE | {"type": kind})
    Case(rules=without(rule)).gives(sdc=30).check(arm=RIFLE | {"type": kind})


@pytest.mark.parametrize("kind", ["laser", "fire", "cold", "energy"])
def test_other_damage_stays_in_the_armor(kind):
    Case(damage=50).gives(sdc=30).check(arm=RIFLE | {"type": kind})


@covers("9510")
@cases(
    Case(damage=11).gives(main=49, armor={"head": 25}, sdc=25),
    Case(damage=1).gives(sdc=30),
    Case(damage=20, arm=RIFLE | {"type": "plasma"}).gives(sdc=20),
    Case(at="head", strike=16).gives(armor={"head": 15}, sdc=25),
    Case(damage=100, rules=LAST_BIT).gives(main=0, sdc=0, hp=20),
    Case(bo=BEAST | armor(50, reconfigured=True), force=True).gives(main=50, mdc=100),
    Case(rules=without("9510")).gives(main=40, sdc=30),
)
def test_reconfigured_armor(case):
    case.check(bo=armor(50, reconfigured=True))


@covers("9510")
def test_an_mdc_being_cannot_reconfigure():
    with pytest.raises(meleeround.Refusal) as refusal:
        resolve(bo=BEAST | armor(50, reconfigured=True))
    assert refusal.value.rule == "9510"
