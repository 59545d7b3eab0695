"""The import page, in a real browser."""

from builders import fight, soldier
from playwright.sync_api import expect
from tables import started

PASTED = """Name: <Tamsin & co>
P.S. 21, P.P. 23, S.D.C. 48
Alignment: Scrupulous
Weapons: ion pistol, 106x10 M.D.
"""


def test_a_reading_is_corrected_and_then_added_once(server, open_page, assert_accessible):
    page = open_page(server.url("/import"))
    page.get_by_label("Paste stat blocks").fill(PASTED)
    expect(page.locator("#sheets")).to_contain_text("<Tamsin & co>")
    expect(page.locator("#sheets")).to_contain_text("ion pistol needs its damage")
    assert_accessible(page)
    page.get_by_role("button", name="Add to the roster").click()
    expect(page.locator("#said")).to_contain_text("Correct it")
    page.get_by_role("button", name="line 4").first.click()
    assert page.evaluate("text.value.slice(text.selectionStart, text.selectionEnd)").startswith("Weapons:")

    page.get_by_role("button", name="Correct <Tamsin").click()
    page.locator("dialog").get_by_label("Damage", exact=True).filter(visible=True).first.fill("1D6x10 M.D.")
    page.locator("dialog").get_by_role("button", name="Save").click()
    expect(page.locator("#sheets")).to_contain_text("1D6x10 M.D.")
    page.get_by_role("button", name="Add to the roster").click()
    expect(page.locator("#said")).to_have_text("1 sheet added to the roster.")
    revision = server.campaign.revision()
    page.get_by_role("button", name="Add to the roster").click()
    page.get_by_role("button", name="Leave them as they are").click()
    expect(page.locator("#said")).to_have_text("0 sheets added to the roster.")
    assert (server.campaign.revision(), server.campaign.status().combatants["<Tamsin & co>"].sdc) == (revision, 48)


def test_the_template_is_downloaded_uploaded_and_joins_the_running_fight(server, open_page, tmp_path):
    table = started(server.campaign.path, fight(soldier("A"), soldier("X")))
    page = open_page(server.url("/import"))
    with page.expect_download() as download:
        page.get_by_role("button", name="Template").click()
    download.value.save_as(tmp_path / "mine.xlsx")
    page.get_by_label("Or choose a file").set_input_files(tmp_path / "mine.xlsx")
    page.get_by_role("button", name="Add to the running fight").click()
    expect(page.locator("#said")).to_contain_text("added to the running fight")
    assert list(table.status().combatants)[2:] == ["Raider 1", "Raider 2", "Raider 3"]


def test_other_text_is_refused(server, open_page):
    page = open_page(server.url("/import"))
    page.get_by_label("Paste stat blocks").fill("Goblin: AC 15, HD 2, STR 8")
    expect(page.get_by_role("alert")).to_contain_text("no stat block")


def test_figures_that_do_not_fit_are_shown_and_the_way_back_is_given(server, open_page):
    page = open_page(server.url("/import") + "&side=foes")
    page.get_by_label("Paste stat blocks").fill("Name: Brick\nH.P. 20\nWeapons: rail gun, 1D4x10 M.D.")
    page.get_by_role("button", name="Correct Brick").click()
    page.get_by_label("Payload").fill("20")
    page.get_by_text("Type, bursts, blast and modes").click()
    page.get_by_label("Shots a use").fill("30")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("dialog")).to_contain_text("Save again")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#sheets")).to_contain_text("can never fire")
    expect(page.locator("#adding .primary")).to_have_text("Add to the prepared fight")
    page.locator("#adding .primary").click()
    page.get_by_role("link", name="Back to the prepared fight").click()
    expect(page.get_by_role("region", name="foes")).to_contain_text("Brick")
