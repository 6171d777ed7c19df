"""Roles and object types in the window. Play is stepped, or runs until something stops it."""

import json
import re

import pytest

from gui.tile_editing import PALETTE, tile
from harness import genmap, wait_equal, wait_for

STATE = "Play state"
BRICK, BLOCK, LEDGE = 1, 2, 3


def new_project(editor):
    """12x8 cells of 8 px, with a floor."""
    window = editor()
    window.key("ctrl+n")
    window.answer("Create")
    paint(window, BRICK, (0, 7), (11, 7))
    return window


def paint(window, number, *cells):
    window.key("b")
    window.click(tile(window, number))
    window.drag_cells(*cells)


def pick_role(window, button, role):
    window.click(window.find(button, "button"))
    window.click(window.find(role, "button"))


def place(window, name, *cell):
    window.key("shift+o")
    window.click(window.find(name, within="Ready-made types"))
    window.click_cell(*cell)


def save(window, path):
    window.run("save")
    if not path.exists():
        window.choose_file(path)
    wait_for(lambda: path.exists() and not window.title.startswith("*"), "the save")
    return json.loads(path.read_text())


def picture_of(window, *cell):
    window.move(STATE)
    x, y = window.cell(*cell)
    return window.screenshot().crop((x - 16, y - 16, x + 16, y + 16)).tobytes()


def run_right(window, until):
    __tracebackhide__ = True
    with window.hold("Right"):
        window.wait_text(until, within=STATE)


def test_a_key_a_door_a_spring_and_an_enemy_from_an_empty_project(editor):
    window = new_project(editor)
    window.run("trail")
    window.run("show-links")
    window.drag_cells((7, 6), (7, 3), (11, 3))  # a cliff, too high to jump
    paint(window, BLOCK, (4, 6), (4, 6))
    pick_role(window, "Tile role", "Door")
    window.key("Escape")
    window.wait_text("The door at cell 4,6 has no key")
    window.key("F5")
    run_right(window, "^x 2[4-6] ")
    window.key("F5")

    empty = picture_of(window, 2, 6)
    paint(window, LEDGE, (2, 6), (2, 6))
    pick_role(window, "Tile role", "Key")
    window.key("Escape")
    window.wait_gone(re.compile("has no key"))
    window.key("shift+o")
    enemy = window.box(window.find("Enemy", within="Ready-made types"))
    place(window, "Spring", 6, 6)
    assert window.box(window.find("Enemy", within="Ready-made types")) == enemy
    place(window, "Enemy", 11, 2)
    window.key("b")
    key, door = picture_of(window, 2, 6), picture_of(window, 4, 6)
    assert key != empty

    window.key("F6")
    with window.hold("Right"):
        window.key(*["period"] * 44)
    window.wait_text("^x 44 .* key$", within=STATE)
    wait_equal(lambda: picture_of(window, 2, 6), empty)
    assert picture_of(window, 4, 6) != door

    window.key(*["comma"] * 44)
    window.wait_text("^x 0 .*on ground$", within=STATE)
    wait_equal(lambda: (picture_of(window, 2, 6), picture_of(window, 4, 6)), (key, door))

    # Only the spring leads up the cliff, and only the enemy can kill.
    window.key("F6")
    run_right(window, "dead +key")


@pytest.mark.slow
def test_an_imported_map_is_played_through_by_a_goal_and_a_checkpoint(editor, tmp_path):
    sky, floor = [0] * 10, [1] * 10
    path = tmp_path / "game.py"
    path.write_text(
        f"FIRST = {[sky, [0, 0, 2, 3, 4, 0, 0, 0, 0, 0], floor]}\n"
        f"SECOND = {[sky, [0, 0, 2, 3, 0, 0, 0, 0, 0, 5], floor]}\n"
    )
    window = editor()
    window.run("open-recent", path.as_uri())
    window.dialog("Import Maps")
    window.click("Roles")
    for what, role in enumerate(("Key", "Door", "Goal", "Hazard"), 2):
        window.click("Give Tiles a Role")
        window.type(str(what))
        window.click(window.find_all("Role", "button")[-1])
        window.click(window.find(role, "button"))
        if role in ("Key", "Door"):
            window.key("Escape")
    window.answer("Open")

    window.run("next-level")
    place(window, "Coin", 1, 1)
    place(window, "Checkpoint", 6, 1)
    window.run("previous-level")

    window.key("F5")
    run_right(window, "coins 1/1")
    run_right(window, "dead")
    window.wait_text(r"^x [4-6]\d .*on ground +coins 1/1 +key", within=STATE)


@pytest.mark.slow
def test_types_and_materials_of_ones_own(editor, tileprobe, tmp_path):
    window = new_project(editor)
    place(window, "Door", 8, 6)
    window.run("new-type")
    window.dialog("New Object Type")
    window.fill("Name", "Lever")
    genmap.write_sheet(tmp_path / "sheet.png")
    window.click("From a File…")
    window.choose_file(tmp_path / "sheet.png")
    wait_for(lambda: window.text("Width") == "32", "the picture's size")
    window.click("From Tiles")
    window.click("Choose tile 4")
    pick_role(window, "Role", "Switch")
    window.fill("Name of the role", "red", then="Return")
    for name, kind, value in (("hand", "Choice", "left, right"), ("opens", "Link", None)):
        window.click("Add Field")
        window.type(name)
        window.choose(window.find_all("Property type", "combo box")[-1], kind)
        if value:
            window.fill(window.find_all("Property value")[-1], value)
    window.answer("Create")

    window.click_cell(6, 5)
    window.key("F2")
    window.dialog("Edit Object")
    window.wait_text("^Switch: red, as its type$")
    window.choose("hand", "right")
    window.choose("opens", "Door 1 (id 1)")
    window.answer("Apply")

    window.click(window.find("Lever", within="Types of the project"), count=2)
    window.dialog("Edit Object Type")
    window.fill("Name", "Handle")
    window.fill("Height", 16)
    window.answer("Apply")

    window.run("layer-role")
    window.dialog("Layer Role")
    window.click("New Material…")
    dialog = window.dialog("New Material")
    window.fill("Name", "mud")
    window.fill(window.find("Speed", "text box", within=dialog), "fast")
    window.click("Create")
    window.wait_text("fast")
    window.fill(window.find("Speed", "text box", within=dialog), "50%")
    window.answer("Create")
    window.answer("Apply")

    project = save(window, tmp_path / "game.tileprobe")
    assert project["object-types"][1]["role"] == "switch:red"
    handle = project["levels"][0]["objects"][1]
    assert (handle["type"], handle["size"], handle["links"]) == ("Handle", [8, 16], ["opens"])
    assert handle["properties"] == [["hand", "text", "right"], ["opens", "number", "1"]]
    last = tileprobe("simulate", "game.tileprobe", "--inputs", "R20").stdout.split()[-1]
    assert last.split(",")[3] == "0.5"


def test_the_roles_open_on_a_palette_that_was_last_shown_taller(editor):
    e = editor()
    e.run("tool-place")
    e.run("view-tiles")
    e.screenshot(target=PALETTE)
    e.run("view-level")
    e.wait_gone(PALETTE)
    e.run("tile-role")
    e.click(e.find("Hazard", "button"))
    e.wait_text("hazard, in 42 cells")
