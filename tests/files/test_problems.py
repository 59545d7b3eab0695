"""Each problem and warning: its line, and what it tells the GM."""

import pickle

import pytest

from meleeround.files.fight_file import BadFile, read_fight_data, read_fight_text, read_rules

SIDES = "sides: {a: [{name: Al, hp: 1}], b: [{name: Bo, hp: 1}]}"


def with_line_5(line):
    return f"sides:\n  b: [{{name: Bo, hp: 1}}]\n  a:\n    - name: Al\n      {line}\n      ppe: 1\n"


def gun(keys, name="gun", kind="rifle"):
    return f"weapons: [{{name: {name}, kind: {kind}, damage: 1D6 M.D., {keys}}}]"


def only(found, line, said):
    assert [problem.line for problem in found] == [line], found
    assert said in found[0].message


def with_pool(line):
    has_pool = line.startswith(("hp", "mdc", "sdc"))
    return with_line_5(line) + ("" if has_pool else "      hp: 1\n")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("levle: 3", "Did you mean 'level'?"),
        ("hpp: 3", "Did you mean 'hp'?"),
        ("PS: 14", "under `attributes`"),
        ("dodge: 2", "under `bonuses`"),
        ("hp:", "no value"),
        ("hp: null", "no value"),
        ("hp: [1]", "single value"),
        ("hp: 30/20", "above its maximum"),
        ("hp: 1D4-2", "less than 0"),
        ("hp: 20 M.D.C.", "wrong unit"),
        ("mdc: 20 S.D.C.", "wrong unit"),
        ("sdc: -1/20", "below 0"),
        ("force_field: -1/20", "below 0"),
        ("level: 2.5", "not a whole number"),
        ("level: 1.000", "not a whole number"),
        ("kind: robbot", "Did you mean 'robot'?"),
        ("kind: robot", "needs `mdc` or `sdc`"),
        ("hidden: maybe", "neither true nor false"),
        ("top_speed: 40", "no unit"),
        ("punch: 2D6", "2D6 M.D. or 2D6 S.D.C."),
        ("punch: 0 M.D.", "never do damage"),
        ("attributes: {PS: 1D6-2}", "0 to 1,000"),
        ("attributes: {PS: 3 MD}", "no unit"),
        ("attributes: {PS: 9, P.S.: 9}", "already given as 'PS' on line 5"),
        ("attributes: {PS:9}", "then a space"),
        ("bonuses: 3", "{strike: 2, dodge: 3}"),
        ("bonuses: {dodge: }", "no value"),
        ("armor:", "empty"),
        ("armor: plate", "not among the `armor` entries"),
        ("armor: 50", "{mdc: 50}"),
        ("armor: {name: plate}", "needs `mdc`"),
        ("armor: {sdc: 30}", "armor rating"),
        ("armor: {sdc: 30, mdc: 3}", "never both"),
        ("armor: {mdc: -1/30}", "below 0"),
        ("armor: {mdc: -11/30, reconfigured: true}", "below -10"),
        ("armor: {sdc: 30, ar: 9, reconfigured: true}", "Only M.D.C. armor"),
        ("armor: {sdc: 30, ar: 9, locations: {head: 5}}", "one pool"),
        ("armor: {mdc: 30, ps: 25}", "type: power"),
        ("armor: {mdc: 30, type: power, ps: 25, attributes: {PS: 25}}", "duplicate"),
        ("armor: {mdc: 30, type: power, attributes: {PS: 3D6}}", "not rolled"),
        ("armor: {mdc: 30, locations: {main body: 31}}", "31 here but 30"),
        ("armor: {locations: {main body: {mdc: 3, penalty: -1}}}", "no penalty"),
        ("armor: {mdc: 30, locations: {head: 3, helmet: 3}}", "duplicate"),
        ("armor: {mdc: 30, locations: {arms: {sdc: 3}}}", "Write `mdc`"),
        ("armor: {mdc: 30, locations: {arms: {}}}", "empty"),
        ("locations: {tail: {penalty: -2}}", "its own pool"),
        ("weapons: [{name: gun, kind: rifle}]", "needs its damage"),
        ("weapons: [{name: gun, kind: rifle, dammage: 1 MD}]", "Did you mean 'damage'?"),
        ("weapons: [{name: gun, big, kind: rifle, damage: 1 MD}]", "has a comma"),
        (gun("radius: 6"), "no unit"),
        (gun("payload: 0"), "unlimited"),
        (gun("type: lazer"), "Did you mean 'laser'?"),
        (gun("modes: {low: {payload: 3}}"), "shares its weapon's"),
        (gun("modes: {low: 1D4}"), "name its scale"),
        (gun("modes: {low: 1 MD, LOW: 2 MD}"), "duplicate"),
        (gun("mounted_on: haed"), "Did you mean 'head'?"),
        ("tactics: {with: pnuch}", "Did you mean 'punch'?"),
        ("tactics: {mode: short-burst}", "no mode"),
        ("pilot: {hp: 1, count: 2}", "one pilot"),
        ('notes: "\\e[2J"', "control code"),
        ('conditions: "a\\nb"', "one line"),
    ],
)
def test_a_problem_on_a_sheet(line, said):
    only(read_fight_text(with_pool(line)).problems, 5, said)


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("", None, "needs `sides`"),
        ("Dear diary", 1, "not a fight file"),
        ("name: x\nsides: {}", 2, "needs `sides`"),
        ("name: x\nsdies: {}", 2, "Did you mean 'sides'?"),
        (f"format: 2\nnew key: 1\n{SIDES}", 1, "Update the program"),
        (f"{SIDES}\nformat: one", 2, "Write 1"),
        (f"{SIDES}\nmd_ratio: 10", 2, "under `rules`"),
        (f"{SIDES}\nplayers: c", 2, "Choose from a or b"),
        (f"{SIDES}\nsurprise: c", 2, "no side"),
        (f"{SIDES}\n{SIDES}", 2, "already given on line 1"),
        (f"{SIDES}\n---\n{SIDES}", 2, "second document"),
        (f"{SIDES}\ninclude: gear.yaml", 2, "on disk"),
        (f"{SIDES}\nrules: optimal", 2, "Did you mean 'optimised'?"),
        (f"{SIDES}\nrules:\n  with:\n    - R5\n    - 501", 5, "no rule"),
        (f"{SIDES}\nrules: {{without: 1010}}", 2, "no 'off'"),
        (f"{SIDES}\nrules: {{with: R5, without: r5}}", 2, "both on and off"),
        (f"{SIDES}\nrules: {{md_ratio: 0}}", 2, "1 to 1,000"),
        (f"{SIDES}\nrules: {{burst_multipliers: [2, 3]}}", 2, "three numbers"),
        (f"{SIDES}\nrules: {{tables: {{save: {{}}}}}}", 2, "Did you mean 'saves'?"),
        (f"{SIDES}\nrules: {{tables: {{saves: {{magik: {{}}}}}}}}", 2, "Did you mean 'magic'?"),
        (f"{SIDES}\nrules: {{tables: {{saves: {{magic: {{spel: 1}}}}}}}}", 2, "Did you mean 'spell'?"),
        (f"{SIDES}\nrules: {{tables: {{stages: {{strike: {{critical: -2}}}}}}}}", 2, "out of range"),
        (f"{SIDES}\nrules: {{tables: {{gun_steps: {{shoot: {{low: 1}}}}}}}}", 2, "band starts"),
        (f"{SIDES}\nrules: {{tables: {{gun_steps: {{shoot: {{}}}}}}}}", 2, "replaced whole"),
        ("sides:\n  a:\n    - {name: Al}", 3, "needs `hp`, `sdc` or `mdc`"),
        ("sides:\n  a:\n    - {hp: 1}", 3, "needs a name"),
        ("sides:\n  a: {name: Al, kind: robot, mdc: -1/5}", 2, "below 0"),
        ("sides:\n  a: []\n  A: []", 3, "duplicate"),
        ("sides:\n  a: {name: Al, hp: 1, count: 2}\n  b: {name: AL 2, hp: 1}", 3, "taken on line 2"),
        ("sides:\n  a: {name: Al, mdc: 1, pilot: {hp: 1}}\n  b: {name: al pilot, hp: 1}", 3, "duplicate"),
        (with_pool(gun("")) + f"      armor: {{type: power, mdc: 1, {gun('', 'GUN')}}}", 8, "duplicate among"),
        ("sides:\n  a: {name: Al, kind: robot, mdc: 1, " + gun("mounted_on: head") + "}", 2, "no place"),
        ("sides:\n  a:\n\t- name: Al", 3, "tab"),
        ("sides:\n  a:\n    - name: Al\n     hp: 1", 4, "indentation"),
        ("sides:\n  a:\n    - name: Al\n        hp: 1", 4, "Line this key up"),
        ("name: x\nsides\nnotes: y", 2, "Add a colon"),
        ('name: "Ford\nsides: {}\n', 1, "never closes"),
        ("name: x\nsides: {a: []\n\nnotes: y", 2, "closing }"),
        ('name: x\ninclude: "C:\\gear.yaml"', 2, "backslash"),
        ("name: x\nsides: *foes", 2, "no anchor"),
        ("name: x\nsides: &s {a: *s}", 2, "never end"),
        ("name: x\nsides: !!python/object:os.system {}", 2, "Tags"),
        ("name: x\nsides: {[a]: 1}", 2, "must be a word"),
        ("name: x\nnotes: \x07", 2, "control code"),
        (f"{SIDES}\n<<: 3", 2, "alias of a mapping"),
    ],
)
def test_a_problem_in_a_file(text, line, said):
    reading = read_fight_text(text)
    only(reading.problems, line, said)
    assert reading.encounter is None


@pytest.mark.parametrize(
    ("line", "said", "mended"),
    [
        (gun("", "rail gun", "heavy"), "`type: kinetic`", gun("type: kinetic", "rail gun", "heavy")),
        (gun("type: laser", "Ion rifle"), "`type: electrical`", gun("type: laser", "Lion rifle")),
        (gun("type: plasma", "plasma ejector"), "`kind: heavy`", gun("type: plasma", "plasma rifle")),
        (gun("", kind="grenade"), "no `radius`", gun("radius: none", kind="grenade")),
        (gun("radius: 1m, payload: 2", kind="missile"), "for ever", gun("radius: 1m", kind="missile")),
        (gun("radius: 1m"), "Only a grenade", gun("")),
        (gun("payload: 5, shots: 6"), "never fire", gun("payload: 5, shots: 5")),
        (gun("payload: 5, modes: {all: {shots: 6}}"), "Mode all", gun("payload: 5, modes: {all: {shots: 5}}")),
        (gun("automatic: yes"), "Add `payload`", gun("automatic: yes, payload: 9")),
        (gun("automatic: yes", kind="melee"), "Only a gun", gun("", kind="melee")),
        (gun("adds_punch: yes"), "punch: 1D6 M.D.", gun("adds_punch: yes") + "\n      punch: 1 MD"),
        (
            f"armor: {{type: power, mdc: 1, {gun('')}}}",
            "mount: vehicle",
            f"armor: {{type: power, mdc: 1, {gun('mount: held')}}}",
        ),
        (
            "tactics: {mode: long-burst}\n      " + gun("automatic: yes, payload: 9"),
            "no long-burst",
            "tactics: {mode: long-burst}\n      " + gun("automatic: yes, payload: 9").replace("M.D.", "S.D.C."),
        ),
        ("hp: 1\n      mdc: 5", "not used", "mdc: 5"),
        ("hp: 0", "Every pool", "hp: 0/1"),
        ("extra: {dodge: 1}\n      bonuses: {dodge: 1}", "final total", "extra: {dodge: 1}"),
        ("armor: {mdc: 5, ar: 9}", "not used", "armor: {sdc: 5, ar: 9}"),
        ("armor: {mdc: 5, locations: {haed: 2}}", "Did you mean 'head'?", "armor: {mdc: 5, locations: {jet pack: 2}}"),
        ("armor: {mdc: 5, locations: {head: {penalty: 3}}}", "read as -3", "armor: {mdc: 5}"),
        ("conditions: [blnd]", "changes no roll. Did you mean 'blind'?", "conditions: [blind]"),
        ("tactics: {target: Boo}", "Did you mean 'Bo'?", "tactics: {target: BO}"),
        ("tactics: {at: haed}", "Did you mean 'head'?", "tactics: {at: head}"),
        ("pilot: {hp: 1}", "kind: robot", "sdc: 1\n      kind: vehicle\n      pilot: {hp: 1}"),
        ("notes: Squad #2", "starts a comment", "notes: Squad # the second"),
    ],
)
def test_a_warning_and_its_cure(line, said, mended):
    reading = read_fight_text(with_pool(line))
    reading.require()
    only(reading.warnings, 5, said)
    cured = read_fight_text(with_pool(mended))
    assert (cured.problems, cured.warnings) == ([], [])


@pytest.mark.parametrize(("more", "line", "said"), [("", 2, "only one side"), ("\n  party:", 3, "empty")])
def test_a_fight_that_waits_for_the_party(more, line, said):
    reading = read_fight_text("sides:\n  a: [{name: Al, hp: 1}]" + more)
    reading.require()
    only(reading.warnings, line, said)


def test_all_problems_come_at_once_in_order():
    text = "sides:\n  a:\n    - name: Al\n      punch: 1D4\n      hp: 9/5\nrules: clasic\n"
    with pytest.raises(BadFile) as refusal:
        read_fight_text(text, "ambush.yaml").require()
    lines = refusal.value.message.splitlines()
    assert [line.partition(":")[0] for line in lines[1:]] == [f"ambush.yaml, line {n}" for n in (4, 5, 6)]
    assert lines[1].startswith("ambush.yaml, line 4: Al: punch: ")
    assert pickle.loads(pickle.dumps(refusal.value)).problems == refusal.value.problems


def test_an_absurd_file_gets_a_short_answer():
    with pytest.raises(BadFile) as refusal:
        read_fight_text("".join(f"key{n}: 1\n" for n in range(5000))).require()
    assert "stopped after 200" in refusal.value.problems[-1].message
    assert len(refusal.value.message.splitlines()) == 32


def test_a_message_passes_on_no_control_code():
    [problem] = read_fight_text(SIDES + '\n"\\e[2J": 1').problems
    assert "\\x1b[2J" in str(problem)
    assert str(problem).isprintable()


def test_python_data_gives_a_path():
    [problem] = read_fight_data({"sides": {"a": [{"name": "Al", "hp": "9/5"}]}}).problems
    assert problem.line is None
    assert str(problem).startswith("sides.a[0].hp: ")


@pytest.mark.parametrize("value", [object(), 10**5000, float("nan"), float("inf"), b"1", "\ud800"], ids=type)
def test_python_data_that_no_file_could_hold(value):
    assert len(read_fight_data({"sides": {"a": [{"name": "Al", "hp": value}]}}).problems) == 1


def test_rules_alone_raise():
    with pytest.raises(BadFile) as refusal:
        read_rules({"without": [1010]})
    assert refusal.value.rule == "1010"
