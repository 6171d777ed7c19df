"""The window offers what suits the project's device, and keeps the rest within reach."""

import json
import re

import pytest
from harness import wait_equal, wait_for
from gui.tile_editing import PIXELS

CALCULATOR_WORDS = re.compile(r"\bAxe\b|\bL1\b|L₁|[Mm]atrix|GDB")


def start(editor, device):
    window = editor()
    window.run("new")
    window.dialog("New Project")
    window.choose("Device", device)
    window.answer("Create")
    wait_for(lambda: window.title.startswith("Untitled"), "the new project")
    return window


def game_target(window):
    window.run("export-game")
    dialog = window.dialog("Export Game")
    folder = window.text(window.find("Folder", "text box", within=dialog))
    window.answer("Cancel")
    return folder.rpartition("Untitled-")[2]


@pytest.mark.slow
def test_a_pc_game_is_not_shown_the_calculator(editor):
    window = start(editor, "PC game")
    for title in "File", "Tiles", "Character":
        menu = window.find(title, "menu item")
        window.click(menu)
        window.find(role="label", within=menu)
        assert not CALCULATOR_WORDS.search(menu.refresh().outline())
        window.key("Escape")
    window.choose_menu("File", "Copy as C")
    wait_for(lambda: "uint8_t" in window.clipboard, "the C array")
    for view, tab in ("F9", "Check"), ("F9", "Code"), ("F3", "Map"):
        window.key(view)
        window.click(window.find(tab, "tab"))
        assert not CALCULATOR_WORDS.search(window.outline())
    window.click(window.find("Export", "tab"))
    window.click("Copy as Python")
    window.wait_text("Copied as Python")
    compile(window.clipboard, "copied", "exec")
    assert not CALCULATOR_WORDS.search(window.outline())
    assert game_target(window) == "pygame"

    window.choose("Export form", "Axe, byte cells")
    window.click("Copy as Axe")
    wait_for(lambda: "→GDB1" in window.clipboard, "the Axe data")


@pytest.mark.parametrize(
    "device, button, game",
    [("TI home screen, 16×8", "Copy as Matrix", "ti-basic"), ("PICO-8", "Copy as CSV", "pygame")],
)
def test_a_device_chooses_the_format_and_the_game(editor, device, button, game):
    window = start(editor, device)
    window.click(window.find("Export", "tab"))
    window.find(button, "button")
    assert game_target(window) == game


def test_the_device_is_judged_changed_and_remembered(editor, tileprobe, tmp_path):
    (tmp_path / "map.axe").write_text("[0000]→GDB2\n[0101]\n")
    tileprobe("convert", "map.axe", "map.tileprobe")
    window = editor("map.tileprobe")
    window.click(window.find("Export", "tab"))
    window.find("Copy as Axe", "button")

    window.run("screen-size")
    window.dialog("Device and Screen")
    window.choose("Device", "Game Boy")
    window.answer("Apply")
    window.find("Copy as C", "button")
    window.wait_text("Background: 2 of 32")
    window.run("save")
    wait_equal(lambda: json.loads((tmp_path / "map.tileprobe").read_text())["device"], "gameboy")

    window.run("undo")
    window.find("Copy as Axe", "button")
    window.choose_menu("File", "Copy as Matrix")
    wait_equal(lambda: window.clipboard, "[[0,0][1,1]]→[A]\n")


def test_colour_tiles_are_copied_in_colour(editor):
    window = start(editor, "PC game")
    window.run("view-tiles")

    def drawn():
        return window.screenshot(target=PIXELS).tobytes()

    brick = drawn()
    window.run("copy-pixels")
    window.wait_text("Copied as a picture")
    window.run("art-invert")
    wait_for(lambda: drawn() != brick, "the change")
    window.run("paste-pixels")
    wait_for(lambda: drawn() == brick, "the pasted pixels")
    window.run("view-level")
    window.run("paste")
    window.wait_text("A picture is pasted onto a tile")
