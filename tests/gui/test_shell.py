"""The frame of the window: its menus, Find Command, notices and first size."""

import contextlib
import re

import pytest

from gui.stage import stage_pixel
from gui.tile_editing import cells, open_map, saved
from harness import wait_equal, wait_for
from harness.desktop import Desktop
from harness.process import Process
from harness.window import CANVAS

MNEMONICS = {
    "f": "Save As…",
    "e": "Select All",
    "t": "Wand",
    "b": "Random Brush",
    "v": "Dark Style",
    "l": "Add Level",
    "y": "Delete Layer",
    "i": "New Tile",
    "a": "Add Character",
    "p": "Slow Motion",
    "h": "About Tileprobe",
}


def test_each_menu_is_one_key_away_and_fits_the_screen(editor):
    e = editor()
    bar = e.find(role="menu bar")
    for letter, item in MNEMONICS.items():
        e.key(f"alt+{letter}")
        e.find(item, "menu item", within=bar)
        _, top, _, height = e.desktop.popups()[0]
        assert 30 < top and top + height < 720, letter
        e.key("Escape")
    e.key("alt+t", "w")
    wait_equal(lambda: e.state("tool-wand"), True)


def test_each_menu_is_one_click_away_and_leaves_the_keys_alone(editor):
    e = editor()
    last_menu, finder = e.box(e.find("Help", "menu item")), e.box("Find Command")
    assert last_menu[0] + last_menu[2] <= finder[0]
    e.move(e.find("View", "menu item"))
    assert "focused" in e.find("Level canvas").states

    e.key("F4")
    e.choose_menu("View", "Zoom In")
    wait_equal(lambda: e.state("view-level"), True)
    e.key("e")
    wait_equal(lambda: e.state("tool-eraser"), True)


def find_command(window, words):
    window.key("ctrl+shift+p")
    window.find("Command name")
    window.type(words)


@pytest.mark.slow
def test_a_command_is_found_by_name(editor):
    e = editor()
    find_command(e, "undo")
    e.wait_text(r"^Edit Undo not available now Ctrl\+Z$", within="Commands")
    e.key("Return")
    e.wait_text("Undo is not available now")
    e.type("xyz")
    e.wait_text("No command has those words")
    e.key("Down", "Return", "Escape")

    find_command(e, "rect")
    e.wait_text("^Tools Rectangle P Tools Rectangle Select R", within="Commands")
    e.key("Down", "Down", "Up", "Return")
    wait_equal(lambda: e.state("tool-select"), True)
    e.key("e")
    wait_equal(lambda: e.state("tool-eraser"), True)

    find_command(e, "line pix")
    e.key("Return")
    wait_equal(lambda: (e.state("view-tiles"), e.state("art-line")), (True, True))
    find_command(e, "resize lev")
    e.click(e.find("Resize Level…", "list item"))
    e.answer("Cancel")
    e.activate()
    find_command(e, "example sph")
    e.key("Return")
    wait_equal(lambda: e.title, "Sphere - Tileprobe")
    find_command(e, "close")
    e.key("Return")
    wait_for(lambda: not e.process.running, "the window to close")


def test_the_tiles_view_shows_only_what_it_uses(editor):
    e = editor()
    before = e.box("Level canvas")
    for leave in lambda: e.click("Verdict"), lambda: e.key("ctrl+e"), lambda: e.key("F5"):
        e.key("F4")
        e.wait_gone(re.compile("^(Loupe|Wand|Layers|Play state)$"))
        leave()
        wait_equal(lambda: e.state("view-level"), True)
    assert e.box("Level canvas") == before


def test_a_view_is_drawn_when_it_takes_the_place_of_a_divider_under_the_pointer(editor):
    e = editor()
    e.key("F9")
    probe = stage_pixel(e, 0, -1)
    color = e.color(probe)
    e.key("F3")

    left, top, width, _ = e.box(CANVAS)
    e.drag(*((left + width - each, top + 100) for each in (0, 20, 150)))
    wait_for(lambda: e.box(CANVAS)[2] < width - 140, "the divider to move")
    assert e.color(probe) != color
    e.key("F9")
    wait_equal(lambda: e.color(probe), color)


def test_no_panel_outlives_a_window_that_hid_it_with_the_focus_inside(editor):
    # Freed memory is overwritten, so that using it crashes any build.
    first = editor(env={"G_SLICE": "always-malloc", "MALLOC_PERTURB_": "165"})
    first.run("new-window")
    second = first.new_window()
    second.click("Layers")
    second.key("F9", "F3")
    second.click_cell(1, 1)
    second.key("ctrl+z", "ctrl+w")  # The palette would count its tiles a moment later.
    wait_equal(lambda: len(first.process.toplevels()), 1)

    first.activate()
    first.click_cell(1, 0)
    first.wait_text("solid, in 43 cells")


def test_a_notice_covers_nothing_and_goes_when_mended(editor, tileprobe, tmp_path):
    e = open_map(editor, tileprobe, tmp_path, "0 0 0/1 1 1")
    e.key("ctrl+l")
    canvas = e.box("Level canvas")
    for _ in range(3):
        e.click_cell(2, 0)
    e.wait_text(r"locked.* \(3 times\)$")
    _, top, _, height = e.box("Notice")
    assert e.box("Level canvas") == canvas and top >= canvas[1] + canvas[3] and height < 30
    e.key("ctrl+l")
    e.wait_gone("Notice")

    project = tmp_path / "map.tileprobe"
    e.click_cell(2, 0)
    project.chmod(0o444)
    e.key("ctrl+s")
    e.answer("Close")
    e.activate()
    e.click_cell(1, 0)
    e.key("ctrl+1")
    e.wait_text("Stamp stored")
    e.wait_details("read-only")
    e.click("Dismiss")
    e.wait_text("^“map.tileprobe” was not saved")
    project.chmod(0o644)
    assert cells(saved(e, project))
    e.wait_text(r"^Saved “map.tileprobe”\. *$", within="Notice")

    ours = project.read_text()
    project.write_text(ours + "\n")
    e.wait_text("changed by something else")
    project.write_text(ours)
    e.wait_gone("Reload", "button")


@pytest.mark.parametrize("screen, size", [((1366, 768), (1280, 720)), ((1920, 1080), (1632, 918))])
def test_the_first_window_suits_the_screen(tmp_path, screen, size):
    with contextlib.closing(Desktop(size=screen)) as desktop:
        process = Process(desktop, [], tmp_path, {"HOME": str(tmp_path)})
        try:
            frame = wait_for(process.toplevels, "a window")[0]
            wait_equal(lambda: desktop.geometry(process.xid(frame))[2:], size)
        finally:
            process.kill()
