"""Where an import goes, and how it comes back out."""

import csv
from pathlib import Path

import openpyxl
import pytest

PLACES = {"--roster": "export roster", "--add": "export sheets"}


def paste(text):
    Path("paste.txt").write_text(text, encoding="utf-8")


@pytest.fixture
def fighting(melee):
    assert melee("start example:ambush").status == 0


@pytest.mark.parametrize("flag", PLACES)
def test_a_second_import_changes_nothing_unless_it_replaces(flag, melee, fighting):
    paste("Name: Wren\nHP: 21\nSDC: 30")
    assert melee(f"import paste.txt {flag}").status == 0
    first = melee(PLACES[flag]).out
    paste("Name: WREN\nHP: 77\nSDC: 30")
    assert "left alone" in melee(f"import paste.txt {flag}").out
    assert melee(PLACES[flag]).out == first
    assert melee(f"import paste.txt {flag} --replace").status == 0
    replaced = melee(PLACES[flag]).out
    assert "hp: 77" in replaced
    assert replaced.lower().count("name: wren") == 1


@pytest.mark.parametrize("flag", PLACES)
def test_copies_are_not_added_twice(flag, melee, fighting):
    paste("Name,Count,HP,SDC\nWolf,3,10,12")
    assert melee(f"import paste.txt {flag}").status == 0
    first = melee(PLACES[flag]).out
    assert "left alone" in melee(f"import paste.txt {flag}").out
    assert melee(PLACES[flag]).out == first


@pytest.mark.parametrize("flag", PLACES)
def test_one_undo_takes_an_import_back(flag, melee, fighting):
    before = melee(PLACES[flag]).out
    paste("Name,HP,SDC\nAsh,10,12\nBirch,11,13")
    melee(f"import paste.txt {flag}")
    assert "Birch" in melee(PLACES[flag]).out
    assert melee("undo").status == 0
    assert melee(PLACES[flag]).out == before


@pytest.mark.parametrize("file", ["out.csv", "out.xlsx"])
def test_an_exported_weapon_reads_back(file, melee, write):
    gun = {"name": "gun", "kind": "rifle", "damage": "2D6 M.D.", "automatic": True, "payload": "4/30", "reloads": 2}
    sheet = {"name": "Ash", "hp": 9, "sdc": 9, "bonuses": {"magic": 13}, "weapons": [gun]}
    melee(["start", write({"sides": {"red": [sheet], "blue": [{"name": "Elm", "sdc": 5}]}})])
    melee(f"export sheets --out {file}")
    read = melee(f"import {file} --json").json["sheets"][0]
    assert {key: read[key] for key in sheet} == sheet


def test_a_file_is_replaced_only_when_asked(melee):
    paste("Name: Wren\nHP: 21\nSDC: 30")
    melee("import paste.txt --to fight.yaml")
    first = Path("fight.yaml").read_bytes()
    assert "holds this already" in melee("import paste.txt --to fight.yaml").out
    paste("Name: Wren\nHP: 77\nSDC: 30")
    assert melee("import paste.txt --to fight.yaml").status != 0
    assert Path("fight.yaml").read_bytes() == first
    melee("import paste.txt --to fight.yaml --replace")
    assert melee("import fight.yaml --json").json["sheets"][0]["hp"] == 77


@pytest.mark.parametrize("file", ["foes.csv", "foes.xlsx"])
def test_the_template_reads_back_whole(file, melee):
    melee(f"import --template {file}")
    read = melee(f"import {file} --json").json
    assert (read["sides"], read["skipped"], read["needs"]) == (["raiders"], [], [])
    assert [weapon["name"] for weapon in read["sheets"][0]["weapons"]] == ["scrap laser", "hum knife"]


@pytest.mark.parametrize("file", ["out.csv", "out.xlsx"])
def test_names_stay_text(file, melee, write):
    names = ["=1+1", "+Ash", "@Birch", "-Elm", "007", "1/2", "A|B", "Total"]
    sheets = [{"name": name, "hp": "5/9", "sdc": 12} for name in names]
    assert melee(["start", write({"sides": {"red": sheets[:1], "blue": sheets[1:]}})]).status == 0
    assert melee(f"export sheets --out {file}").status == 0
    if file.endswith("csv"):
        cells = [row[0] for row in csv.reader(Path(file).read_text(encoding="utf-8-sig").splitlines())]
        assert [cell for cell in cells if cell[0] in "=+-@"] == []
    else:
        assert {cell.data_type for cell in openpyxl.load_workbook(file).active["A"]} == {"s"}
    read = melee(f"import {file} --json").json["sheets"]
    assert {sheet["name"]: sheet["hp"] for sheet in read} == dict.fromkeys(names, "5/9")
