"""Uses on which GTK would leak but for our care. The sanitized build finds that at exit."""

import time

from harness import wait_equal
from harness.window import MIDDLE


def test_a_view_says_that_the_clipboard_is_empty(editor):
    e = editor()
    e.key("ctrl+v")
    e.wait_text("Nothing was pasted: copy cells")
    e.run("view-tiles")
    e.key("ctrl+v")
    e.wait_text("no hex to paste")
    assert not e.is_enabled("undo")


def test_a_field_pastes_only_once_there_is_text(editor):
    e = editor()
    e.key("F9")
    e.click("Sprite")
    field = e.find("Sprite offset across", "spin button")
    left, top, _, height = e.box(field)
    inside = (left + 12, top + height // 2)
    e.click(inside, MIDDLE)
    e.click(inside)
    e.key("ctrl+v", "Home", "Delete", "Delete", "1", "ctrl+a", "ctrl+c", "End", "ctrl+v")
    wait_equal(lambda: field.text, "11")

    e.key("Home", "shift+Right")
    e.click((left + 30, inside[1]), MIDDLE)
    wait_equal(lambda: field.text, "111")


def test_a_drag_from_the_cursor_selects_in_a_field(editor):
    e = editor()
    e.run("view-tiles")
    field = e.find("Tile name", "text box")
    left, top, width, height = e.box(field)
    end, start = (left + width - 20, top + height // 2), (left + 2, top + height // 2)
    e.click(end)
    time.sleep(0.5)  # or the next press would make a double click
    e.drag(end, (end[0] - 4, end[1]), start)
    e.key("a")
    wait_equal(lambda: field.text, "a")


def test_a_drag_from_a_placeholder_leaves_the_field_working(editor):
    e = editor()
    e.run("view-tiles")
    e.fill("Tile name", "")
    field = e.find("Tile name", "text box")
    e.drag(e.point(field, 20, 14), e.point(field, 40, 14), e.point(field, 140, 114))
    e.key("a")
    wait_equal(lambda: field.text, "a")
