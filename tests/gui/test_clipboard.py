"""Pasting when there is nothing to paste. The sanitized build fails these on a leak at exit."""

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
