import pytest

from meleeround.files.fight_file import BadFile, read_fight_file, read_fight_text
from meleeround.files.writing import sheet_data

GEAR = """
weapons:
  - {name: Knife, kind: melee, damage: 1D6 M.D.}
armor:
  Plate: {mdc: 50, locations: {head: 30, left arm: 9}}
sheets:
  Guard: {hp: 10, bonuses: {parry: 2, dodge: 1}, armor: plate, weapons: [knife]}
  Tank: {kind: vehicle, mdc: 90, pilot: {hp: 5}}
"""
KNIFE = {"name": "Knife", "kind": "melee", "damage": "1D6 M.D."}


@pytest.fixture
def read(tmp_path):
    def read(fight, **others):
        for name, text in {"fight": fight, **others}.items():
            path = tmp_path / f"{name}.yaml"
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8")
        return read_fight_file(tmp_path / "fight.yaml")

    return read


def member(entry):
    return read_fight_text(f"{GEAR}sides: {{a: [{entry}]}}").require().sides["a"][0]


def test_by_name():
    guard = sheet_data(member("GUARD"))
    assert (guard["name"], guard["armor"]["name"], guard["weapons"]) == ("Guard", "Plate", [KNIFE])


def test_use_with_changes():
    chief = sheet_data(member("{use: guard, name: Chief, Hit Points: 20, bonuses: {dodge: 4}, armor: none}"))
    assert chief == {"name": "Chief", "hp": 20, "bonuses": {"parry": 2, "dodge": 4}, "weapons": [KNIFE]}


def test_a_changed_plural_beats_the_entrys_single_side():
    armor = sheet_data(member("{use: guard, armor: {use: plate, locations: {arms: 3}}}"))["armor"]
    assert armor["locations"] == {"head": 30, "left arm": 3, "right arm": 3}


def test_pilots():
    assert member("{use: tank, name: Rex}").pilot.name == "Rex pilot"
    assert member("{use: tank, pilot: guard}").pilot.name == "Guard"


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        (GEAR + "sides: {a: [gaurd]}", 9, "Did you mean 'Guard'?"),
        (GEAR + "  Unused: {hp: 9/5}\nsides: {a: [guard]}", 9, "Unused: hp:"),
        (GEAR.replace("1D6 M.D.", "1D6") + "sides: {a: [guard, {use: guard, name: Bo}]}", 3, "scale"),
        (GEAR + "  guard: {hp: 1}", 9, "duplicate"),
        ("weapons:\n  - {kind: melee}", 2, "needs a `name`"),
        ("sheets:\n  Al: {use: al}", 2, "using itself"),
        ("sheets:\n  Al: {kind: robot, mdc: 1, pilot: al}", 2, "nested too deeply"),
    ],
)
def test_a_fault_in_an_entry_is_told_once(text, line, said):
    [problem] = read_fight_text(text).problems
    assert problem.line == line
    assert said in problem.message


def test_a_library_alone(read):
    reading = read(GEAR)
    assert (reading.is_library, reading.problems, reading.encounter) == (True, [], None)
    with pytest.raises(BadFile, match="is a library"):
        reading.require()


def test_includes_are_relative_and_a_diamond_is_read_once(read):
    others = {"lib/gear": GEAR, "lib/one": "include: gear.yaml", "two": "include: lib\\gear.yaml"}
    reading = read("include: [lib/one.yaml, two.yaml]\nsides: {a: [guard], b: [tank]}", **others)
    assert (reading.require().name, reading.warnings) == ("fight", [])


def test_a_files_own_entry_wins_and_may_build_on_the_included_one(read):
    fight = "include: gear.yaml\nweapons: {Knife: {use: knife, strike: 2}}\nsides: {a: [guard], b: [tank]}"
    reading = read(fight, gear=GEAR)
    assert sheet_data(reading.require().sides["a"][0])["weapons"] == [KNIFE | {"strike": 2}]
    assert reading.warnings == []


def test_what_an_include_loses_is_told(read):
    fight = "include: [gear.yaml, more.yaml]\nsides: {a: [guard], b: [tank]}"
    reading = read(fight, gear=GEAR, more="rules: classic\narmor: {plate: {mdc: 1}}")
    assert str(reading.require().sides["a"][0].armor.mdc) == "1"
    assert "`rules` is not used" in reading.warnings[0].message
    assert "also in" in reading.warnings[1].message


@pytest.mark.parametrize(
    ("gear", "said"),
    [
        ("\ninclude: fight.yaml", "circle"),
        ("\ninclude: gear.yaml", "circle"),
        ("\ninclude: fight.yml", "Did you mean 'fight.yaml'?"),
        ("\ninclude: .", "folder"),
        ("\narmor: {plate: {mdc: x}}", "dice"),
    ],
)
def test_a_problem_names_the_included_file(read, gear, said):
    [problem] = read("include: gear.yaml\nsides: {a: []}", gear=gear).problems
    assert "gear.yaml, line 2: " in str(problem)
    assert said in problem.message


@pytest.mark.parametrize(
    ("half", "limit"), [("#" * 600_000, "1 MB"), (f"notes: [{'a,' * 60_000}]", "100,000")], ids=len
)
def test_limits_hold_for_the_total(read, half, limit):
    assert read(f"sides: {{a: []}}\n{half}").problems == []
    [problem] = read(f"include: gear.yaml\nsides: {{a: []}}\n{half}", gear=half).problems
    assert limit in problem.message


def test_the_number_of_includes(read):
    assert read(f"include: [{'gear.yaml,' * 100}]", gear=GEAR).problems == []
    assert "limit is 100" in read(f"include: [{'gear.yaml,' * 101}]").problems[0].message
