"""Visors and knockdowns."""

import pytest
from rules.tagging import covers
from rules.worked import (
    BEAST,
    BLADE,
    CLUB,
    GRENADE,
    RIFLE,
    ROBOT,
    Case,
    armor,
    cases,
    combined,
    lacks,
    without,
)

OPEN = armor(50) | {"conditions": ["faceplate off"]}


def helmet(pool, **keys):
    return {"armor": {"mdc": 50, "locations": {"head": pool}}} | keys


@covers("5010")
@cases(
    Case(damage=9).gives(conditions=[]),
    Case().gives(conditions=["blind"], sealed=True),
    Case(visor=51).gives(conditions=[]),
    Case(damage=19).gives(conditions=["blind"]),
    Case(damage=20).gives(conditions=[], sealed=False),
    Case(at="eye", strike=18).gives(conditions=["blind"]),
    Case(damage=12, bo=helmet(25)).gives(conditions=[]),
    Case(damage=13, bo=helmet(25)).gives(conditions=["blind"]),
    Case(damage=1, bo=helmet("11/20")).gives(conditions=["blind"]),
    Case(damage=1, bo=helmet("10/20")).gives(conditions=[]),
    Case(bo=helmet(20, conditions=["faceplate off"]), faceplate=100).gives(conditions=lacks("blind")),
    Case(bo=helmet("10/20", conditions=["blind"])).gives(conditions=[], sealed=False),
    Case(bo=helmet(20, hp=1, sdc=0), arm=RIFLE | {"type": "kinetic"}).gives(status="coma", conditions=["blind"]),
    Case(bo=helmet("9/20", conditions=["blind"]), rules=combined(md_ratio=50)).gives(status="coma", conditions=[]),
    Case(bo=helmet(20, hp="-10/20", sdc=0), arm=RIFLE | {"type": "kinetic"}).gives(status="dead", conditions=[]),
    Case(rules=without("5010")).gives(conditions=[]),
    Case(rules=without("3010"), bo=armor(20)).gives(conditions=[]),
    Case(bo=ROBOT, damage=15).gives(conditions=[]),
    Case(damage=1, bo=helmet(2)).gives(conditions=["blind"], sealed=True),
    Case(damage=1, bo=helmet("9/20", conditions=["blind"])).gives(conditions=["blind"]),
)
def test_the_visor(case):
    case.check(bo=helmet(20), at="head", strike=16, visor=50)


@covers("5010")
@cases(
    Case(faceplate=50).gives(armor={"head": 25}, status="dead"),
    Case(faceplate=51).gives(armor={"head": 15}, status="up", sealed=False),
    Case(faceplate=51, strike=20).gives(armor={"head": 25}, status="dead"),
    Case(faceplate=50, at="throat", strike=18).gives(status="dead"),
    Case(faceplate=50, strike=15).gives(main=40, status="up"),
    Case(faceplate=50, bo=OPEN | {"force_field": 10}).gives(force_field=0, status="up"),
    Case(faceplate=50, rules=without("5010")).gives(armor={"head": 15}),
    Case(faceplate=51, arm=CLUB, al={"critical": 16}).gives(sdc=20),
    Case(faceplate=51, bo=OPEN | {"armor": None}).gives(sealed=False),
)
def test_an_open_faceplate(case):
    case.check(bo=OPEN, at="head", strike=16)


@covers("5020")
@cases(
    Case(damage=5, knockdown=1).gives(knockdown=None, attacks_left=4),
    Case(damage=6, knockdown=6).gives(knockdown=(6, "down"), attacks_left=3, spent=(1, 0)),
    Case(damage=6, knockdown=7).gives(knockdown=(6, "none"), attacks_left=4),
    Case(damage=60).gives(knockdown=(60, "none")),
    Case(damage=61).gives(knockdown=(61, "stunned"), attacks_left=0, borrowed=0),
    Case(strike=13).gives(knockdown=(20, "none")),
    Case(bo=BEAST | {"kind": "person"}).gives(knockdown=(10, "none")),
    Case(rules=without("5020")).gives(knockdown=None),
    Case(rules=combined(knockdown_from="impact")).gives(knockdown=None),
    Case(rules=combined(knockdown_from="impact"), arm=RIFLE | {"type": "plasma"}).gives(knockdown=None),
    Case(rules=combined(knockdown_from="impact"), arm=RIFLE | {"type": "kinetic"}).gives(knockdown=(10, "none")),
    Case(rules=combined(knockdown_from="impact"), arm=GRENADE).gives(knockdown=(10, "none")),
)
def test_knocking_a_person_down(case):
    case.check()


@covers("5030")
@pytest.mark.parametrize(
    "bo",
    [*(BEAST | {"kind": kind, "mdc": 500} for kind in ("robot", "borg", "supernatural")), armor(500, type="power")],
)
@cases(
    Case(damage=31, knockdown=1).gives(knockdown=None),
    Case(damage=32, knockdown=6).gives(knockdown=(6, "down"), attacks_left=3),
    Case(damage=32, knockdown=7).gives(knockdown=(6, "none")),
    Case(damage=219).gives(knockdown=(99, "none")),
    Case(damage=220).gives(knockdown=(100, "stunned"), attacks_left=0),
    Case(damage=220, rules=without("5030")).gives(knockdown=None),
)
def test_knocking_the_mighty_down(bo, case):
    case.check(bo=bo, arm=RIFLE | {"damage": "1D1000 M.D."})


def test_a_vehicle_is_never_knocked_down():
    Case(damage=99, knockdown=1).gives(knockdown=None).check(bo=BEAST | {"kind": "vehicle"})


@cases(
    Case().gives(attacks_left=0, borrowed=1),
    Case(rules=combined(borrow_attacks=False)).gives(attacks_left=0, borrowed=0),
    Case(arm=BLADE, roll_with_impact=True, impact=2).gives(spent=(1, 2), borrowed=1),
    Case(arm=BLADE, roll_with_impact=True, rules=combined(borrow_attacks=False)).refused(),
)
def test_with_no_attack_left_to_lose(case):
    case.check(bo={"attacks": 1}, defend="dodge", defense=2, knockdown=1)
