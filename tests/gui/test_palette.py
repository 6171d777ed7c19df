"""Choosing, marking and rearranging tiles in the palette."""

import pytest

from harness import wait_equal, wait_for
from gui.tile_editing import PALETTE, RIGHT, cells, open_map, saved, tile

SOLID_MARK = (0x35, 0x84, 0xE4)


def test_stamps_from_the_palette_and_the_map(editor, tileprobe, tmp_path):
    window = open_map(editor, tileprobe, tmp_path, "0 0 0 0 0/0 0 0 0 0/0 0 0 11 11")
    window.drag(tile(window, 1), tile(window, 8))
    window.wait_text("^4 tiles, in 0 cells")
    window.click_cell(1, 1)

    window.click_cell(4, 2, RIGHT)
    window.wait_text("^Tile 11: solid, in 2 cells")
    window.click(tile(window, 3))
    window.key("Down", "Right")
    window.wait_text("^Tile 10:")
    window.click_cell(4, 0)

    painted = cells(saved(window, tmp_path / "map.tileprobe")).split("/")
    assert painted[0].endswith(" 10")
    assert any("1 2" in above and "7 8" in below for above, below in zip(painted, painted[1:]))


def test_sixteen_tiles_turn_solid_in_one_step(editor, tileprobe, tmp_path):
    window = open_map(editor, tileprobe, tmp_path, "0 17/0 0", "--solid", "17")

    def solid_marks():
        colors = window.screenshot(target=PALETTE).convert("RGB").getcolors(1 << 20)
        return sum(count for count, color in colors if color == SOLID_MARK) // (7 * 7)

    wait_equal(solid_marks, 1)
    window.click(tile(window, 1))
    with window.hold("shift"):
        window.click(tile(window, 16))
    window.click("Tile role")
    window.click(window.find("Solid", "button"))
    wait_equal(solid_marks, 17)

    window.key("ctrl+z")
    wait_equal(solid_marks, 1)
    assert not window.is_enabled("undo")


def test_renumbering_keeps_the_map_and_the_stamp(editor, tileprobe, tmp_path):
    window = open_map(editor, tileprobe, tmp_path, "0 0 0/1 2 5", "--hazard", "5")
    project = tmp_path / "map.tileprobe"

    window.click(tile(window, 1))
    with window.hold("ctrl"):
        window.click(tile(window, 5))
    window.click(tile(window, 5), RIGHT)
    window.click("Swap Two")
    wait_for(lambda: window.title.startswith("*"), "the swap")
    swapped = saved(window, project)
    assert cells(swapped) == "0 0 0/5 2 1"
    assert swapped["tiles"][1]["kind"] == "hazard"

    # Not tile 1, or the press that begins the drag could count as a double click.
    window.click(tile(window, 2))
    window.click("Rearrange Tiles by Dragging")
    window.drag(tile(window, 1), tile(window, 3), tile(window, 4, across=0.8))
    window.wait_text("^Tile 4: hazard")
    window.key("ctrl+z")
    window.wait_text("^Tile 1: hazard")
    window.key("alt+Right")
    window.wait_text("^Tile 2: hazard")
    window.click_cell(1, 0)
    assert cells(saved(window, project)) == "0 2 0/5 1 2"


def test_deleting_asks_and_merging_does_not(editor, tileprobe, tmp_path):
    window = open_map(editor, tileprobe, tmp_path, "0 0 0/1 2 3")
    window.click(tile(window, 2))
    window.key("Delete")
    window.wait_text("erases 1 cell ")
    window.answer("Delete")

    window.run("art-invert")
    window.click("Duplicate Tiles")
    window.wait_text("^Tile 3:")
    window.click_cell(1, 0)
    window.run("merge-tiles")
    window.wait_text("Merged 1 duplicate tile")
    window.wait_text("^Tile 2: solid, in 2 cells")
    assert cells(saved(window, tmp_path / "map.tileprobe")) == "0 2 0/1 0 2"


def test_the_last_of_65535_tiles(editor, tmp_path):
    (tmp_path / "many.csv").write_text("0,65534\n0,0\n")
    window = editor("many.csv")
    window.click(tile(window, 0))
    window.key("End")
    window.wait_text("^Tile 65534: solid, in 1 cell")
    window.click("New Tile")
    window.wait_text("the limit is 65535")


def test_auto_tiling_from_a_template(editor, tileprobe, tmp_path):
    window = open_map(editor, tileprobe, tmp_path, "/".join(["0 0 0 0 0"] * 3))
    window.run("autotile-sets")
    window.answer("Add Template Tiles")
    window.drag_cells((1, 1), (3, 1))
    assert cells(saved(window, tmp_path / "map.tileprobe")).split("/")[1] == "0 16 17 18 0"

    window.scroll(tile(window, 4, columns=4), -10)
    window.drag(tile(window, 4, columns=4), tile(window, 14, columns=4))
    window.run("autotile-sets")
    window.dialog("New Auto-tile Set")
    window.wait_text("just a box")
    window.fill("Name", "Box")
    window.answer("Use Your Tiles")
    window.choose("Auto-tile set", "Set 1")
    window.click("Delete Auto-tile Set")
    sets = saved(window, tmp_path / "map.tileprobe")["autotiles"]
    assert [each["name"] for each in sets] == ["Box"]


@pytest.mark.slow
def test_an_auto_tile_set_is_filled_and_edited_by_hand(editor, tileprobe, tmp_path):
    top, middle = "Slot joined at E, S, W", "Slot joined at N, E, S, W"
    window = open_map(editor, tileprobe, tmp_path, "0 0 0 0 0/0 0 0 0 0/0 0 0 0 0/1 2 3 4 5")
    window.drag(tile(window, 2), tile(window, 4))
    window.run("autotile-sets")
    window.dialog("New Auto-tile Set")
    window.click("Empty All")
    window.click("Use Your Tiles")
    window.wait_text("very slot is empty")
    window.click(top)
    window.click("Choose tile 4")
    window.drag_and_drop("Choose tile 2", middle)
    window.wait_text("^2 of 16 slots filled")
    window.answer("Use Your Tiles")
    window.drag_cells((1, 1), (3, 1), (3, 2), (1, 2))
    rows = cells(saved(window, tmp_path / "map.tileprobe")).split("/")
    assert rows[1:3] == ["0 4 4 4 0", "0 2 2 2 0"]

    window.click("Edit Auto-tile Set")
    window.dialog("Edit Auto-tile Set")
    window.click(top, RIGHT)
    window.wait_text("^1 of 16 slots filled")
    window.click("Show all tiles")
    window.click("Choose tile 5")
    window.fill("Name", "Ground")
    window.answer("Apply")
    (edited,) = saved(window, tmp_path / "map.tileprobe")["autotiles"]
    assert edited["name"] == "Ground" and edited["tiles"][0].split()[-2:] == ["5", "2"]


def test_the_palette_starts_and_stops_scrolling(editor, tileprobe, tmp_path):
    """The editor fixture fails on the warning that a missed allocation gives."""
    window = open_map(editor, tileprobe, tmp_path, "0 0 0/0 0 0/0 0 0")
    window.key("t")
    window.run("autotile-sets")
    window.answer("Add Template Tiles")
    window.wait_text("^Tile 19: solid, in 0 cells")
    window.click_cell(1, 1)
    window.wait_text("^Tile 19: solid, in 1 cell")
    window.key("b", "ctrl+z", "ctrl+z")
    window.wait_text("^Tile 1:")


def test_the_palette_is_drawn_when_it_comes_back_needing_a_scrollbar(editor, tileprobe, tmp_path):
    window = open_map(editor, tileprobe, tmp_path, "0 23/0 0")
    color = window.color(tile(window, 8))

    window.run("tool-place")
    window.wait_gone(PALETTE)
    window.desktop.run("xdotool", "windowsize", window.process.xid(window.frame), 1100, 560)
    wait_for(lambda: window.box(window.frame)[3] < 600, "the window to shrink")
    window.run("tool-pencil")
    wait_equal(lambda: window.color(tile(window, 8)), color)


def test_the_menu_opens_for_a_tile_that_is_scrolled_away(editor, tileprobe, tmp_path):
    window = open_map(editor, tileprobe, tmp_path, "1 999")
    window.click(tile(window, 1))
    window.click(tile(window, 1), 5, count=40)
    window.key("Menu")
    window.click("Duplicate")
    wait_for(lambda: window.title.startswith("*"), "the copy")


def test_the_menu_stays_on_the_screen_when_a_view_moves_the_palette(editor):
    window = editor()
    window.run("view-tiles")
    left, top, _, height = window.box(PALETTE)
    window.click((left + 20, top + height - 20), RIGHT)
    window.find("Duplicate")
    window.run("view-level")
    window.wait_gone("Pixel editor")
    window.click("Duplicate")
    wait_for(lambda: window.title.startswith("*"), "the copy")
