"""The Character view, with a real mouse and keyboard."""

import json
import re
import time

import pytest
from PIL import Image, ImageDraw

from gui.stage import STAGE, drag_on_stage, stage_pixel
from harness import FIXTURES, wait_equal, wait_for

BOX = ".^...^.\n<#####>\n.#####.\n.#####.\n.#####.\n<#####>\n.v...v.\n"
FIRED, OVERLAP = (0xE0, 0x20, 0x1B), (0xFF, 0x2B, 0x4E)


@pytest.fixture
def room(editor, tileprobe, tmp_path):
    """The 5x5 box, standing on the floor of an empty room, in the Character view."""
    (tmp_path / "room.csv").write_text("0,0,0,0,0,0\n" * 3 + "1,1,1,1,1,1\n")
    box = FIXTURES / "diagrams" / "box5.txt"
    tileprobe("convert", "room.csv", "room.tileprobe", "--character", box, "--at", "12,19")
    window = editor("room.tileprobe")
    window.key("F9")
    return window


def wait_diagram(window, expected):
    def copy():
        window.run("copy-diagram")
        return window.clipboard

    wait_equal(copy, expected)


def has_color(window, target, color):
    return color in {each for _, each in window.screenshot(target=target).getcolors(1 << 20)}


def test_a_leak_is_reported_played_and_repaired(room):
    room.wait_text("No leaks")

    room.mouse_down(stage_pixel(room, 4, 5))
    room.move(stage_pixel(room, 2, 5))
    room.wait_text("Moving down, the body enters tile 1 unnoticed; a probe at 4,5")
    room.mouse_up()
    assert has_color(room, "Picture of the finding", OVERLAP)

    room.click("Watch")
    room.wait_text("It sank in, with up to 4 pixels inside solid")

    room.click(room.find("Add Probe", within=room.find("Findings")))
    room.wait_text("No leaks")
    room.wait_text("down probe at 2,5 catches nothing")
    room.click("Remove")
    wait_diagram(room, BOX)


def saved_character(window, path):
    window.key("ctrl+s")
    wait_for(lambda: not window.title.startswith("*"), "the save")
    return json.loads(path.read_text())["characters"][0]


def draw_sheet(path):
    """Two frames of 16x32, each a figure that touches all four sides, red and then blue."""
    sheet = Image.new("RGBA", (32, 32))
    for left, color in (0, "red"), (16, "blue"):
        ImageDraw.Draw(sheet).rectangle((left + 4, 0, left + 11, 31), fill=color)
        ImageDraw.Draw(sheet).rectangle((left, 10, left + 15, 13), fill=color)
    sheet.save(path)


def test_a_character_from_a_png_in_six_actions(editor, tileprobe, tmp_path):
    (tmp_path / "hall.csv").write_text("0,0,0,0,0,0\n" * 7 + "1,1,1,1,1,1\n")
    tileprobe("convert", "hall.csv", "hall.tileprobe", "--at", "8,48")
    draw_sheet(tmp_path / "hero.png")
    e = editor("hall.tileprobe")

    e.key("F9")
    e.click("PNG…")
    e.choose_file(tmp_path / "hero.png")
    e.fill("Frame width", 16)
    e.click(e.point("Frames", 300, 200))
    e.answer("Use")

    e.activate()
    e.wait_text("x 8  y 24  on ground$", within="Play state")
    wait_equal(lambda: e.color(stage_pixel(e, 8, 20)), (0, 0, 255))
    assert saved_character(e, tmp_path / "hall.tileprobe")["body"] == ["#" * 16] * 32
    assert json.loads(tileprobe("probes", "check", "hall.tileprobe", "--json").stdout)["sufficient"]

    e.click("Body")
    e.click("Body from Sprite")
    assert saved_character(e, tmp_path / "hall.tileprobe")["body"][0] == "....########...."
    tileprobe("probes", "check", "hall.tileprobe")


def test_breaking_a_layout_and_handing_it_back(room):
    drag_on_stage(room, (-2, 6), (6, 5))
    room.wait_text("2 selected")
    room.click("Symmetric")
    drag_on_stage(room, (4, 5), (3, 5))
    room.wait_text("Leaks: 2 probes short")
    room.fill("Probe y", 6)
    wait_diagram(room, BOX.replace(".v...v.", ".......\n..v.v.."))

    room.click("Follow the Body")
    room.wait_text("No leaks")
    wait_diagram(room, BOX)
    room.click("Box")
    room.key("1", "2", "Tab", "1", "0", "Return")
    room.wait_text(r"x 12\s+y 14")
    room.wait_text("12 probes")
    room.wait_text("No leaks")


def test_pasting_hex_a_picture_and_a_diagram(room, tmp_path):
    project = tmp_path / "room.tileprobe"
    room.set_clipboard("[00183C7E7E3C1800]→Pic1")
    room.key("ctrl+v")
    room.wait_text("new sprite, body and probes")
    character = saved_character(room, project)
    assert (character["sprite"][1], character["body"]) == ("...##...", ["######"] * 6)

    room.set_clipboard(BOX)
    room.key("ctrl+v")
    wait_diagram(room, BOX)
    assert saved_character(room, project)["sprite"] == character["sprite"]

    room.click("Sprite")
    room.click(stage_pixel(room, -3, -2))
    room.key("ctrl+c")
    wait_for(lambda: room.clipboard.startswith("[8000"), "the hex of a sprite that has grown")
    room.click("Remove Sprite or Frame")
    assert "sprite" not in saved_character(room, project)

    room.click("Probes")
    Image.new("RGB", (3, 7), "red").save(tmp_path / "post.png")
    room.set_clipboard_picture(tmp_path / "post.png")
    room.key("ctrl+v")
    room.wait_text("new sprite, body and probes")
    assert saved_character(room, project)["body"] == ["###"] * 7

    room.click("Tile…")
    room.fill("Frame number", 1)
    room.answer("Use")
    room.activate()
    assert saved_character(room, project)["body"] == ["#" * 8] * 8


def test_a_click_on_the_bench_takes_a_number_that_was_being_typed(room):
    room.click("Body")
    room.click("On a Bench")
    room.fill("Body height", 9, then=None)
    room.click("Surroundings")
    wait_for(lambda: room.title.startswith("*"), "the edit")


def test_dragging_and_driving_leave_the_level_alone(room):
    drag_on_stage(room, (2, 2), (2, 4))
    room.wait_text("x 12  y 21 .*10 px inside solid", within="Play state")
    room.key("shift+Up")
    room.wait_text("x 12  y 20 .*5 px inside solid", within="Play state")

    # The bench's step begins 24 px along.
    room.click("On a Bench")
    room.key("F5")
    with room.hold("Right"):
        room.wait_text("x 19  y 35  on ground", within="Play state")
        wait_equal(lambda: room.color(stage_pixel(room, 5, 0)), FIRED)
    assert not room.is_enabled("save-run")
    room.key("F3")
    room.wait_text("x 12  y 19  on ground", within="Play state")
    assert room.title == "room.tileprobe - Tileprobe"

    room.key("F9", "F5")
    room.wait_text("x 17  y 35", within="Play state")
    room.run("open-example", "platformer")
    room.wait_text("x 5  y 49", within="Play state")
    assert room.state("view-level")


def test_the_code_follows_the_probes(room):
    room.click("Code")
    room.choose("Show as", "Probe tests in C")
    drag_on_stage(room, (4, 5), (3, 5))
    room.wait_text(re.escape("is_solid(x + 3, y + 5)"), within="Probe code")
    room.click("Copy")
    wait_equal(lambda: room.clipboard, room.text("Probe code"))


def test_the_tab_agrees_with_the_command_line(editor, tileprobe, tmp_path):
    project = tmp_path / "ladder.tileprobe"
    project.write_bytes((FIXTURES / "probes" / "narrow-ladder.tileprobe").read_bytes())
    result = json.loads(tileprobe("probes", "check", project, "--json", status=1).stdout)
    window = editor(project.name)
    window.key("F9")
    window.wait_text("Leaks: ")
    window.wait_text(re.escape(result["findings"][0]["message"][1:]))


def test_automatic_probes_follow_a_drawn_body(editor, tileprobe, tmp_path):
    (tmp_path / "room.csv").write_text("0,0,0,0,0,0\n" * 3 + "1,1,1,1,1,1\n")
    tileprobe("convert", "room.csv", "room.tileprobe", "--at", "16,16")
    window = editor("room.tileprobe")
    window.key("F9")
    window.wait_text("8 probes")
    window.click("Body")
    drag_on_stage(window, (7, 7), (9, 7))
    window.wait_text(r"1\d probes")
    window.wait_text("No leaks")


@pytest.mark.slow
def test_generating_for_another_body(room):
    room.run("shape-rectangle")
    room.wait_text("Leaks: 4 probes short")
    room.click("Generate")
    room.wait_text("12 probes: no fewer are enough")
    room.wait_text("No leaks")

    room.choose("Against", "Whole tiles")
    room.fill("Whole tile size", 4)
    room.wait_text("Leaks: ")
    room.click("Add All")
    room.wait_text("No leaks on whole 4x4 tiles")


def test_probes_light_during_play(room):
    wait_equal(lambda: room.color(stage_pixel(room, 0, 5)), FIRED)
    assert room.color(stage_pixel(room, 5, 0)) != FIRED
    room.key("F5")
    with room.hold("Right"):
        wait_equal(lambda: room.color(stage_pixel(room, 5, 0)), FIRED)

    # Body drawn into the floor shows as inside solid, and the character stays where it is.
    room.click("Body")
    assert not has_color(room, STAGE, OVERLAP)
    drag_on_stage(room, (2, 5), (2, 6))
    wait_for(lambda: has_color(room, STAGE, OVERLAP), "the overlap to show")
    room.click(stage_pixel(room, -1, 2))
    room.wait_text(r"x 42\s+y 19")


def test_editing_with_the_mouse(room):
    room.key("e")
    drag_on_stage(room, (0, 0), (4, 0))
    room.wait_text(r"x 12\s+y 20")
    room.click("Probes")
    room.click("Place Probe")
    room.click(stage_pixel(room, 2, 4))
    room.click(stage_pixel(room, 2, 1))
    room.click("Mirrors")
    room.click("Senses")
    room.click("Senses hazard")
    room.key("Escape")
    room.click("Select Probes")
    room.click(stage_pixel(room, -1, -1), button=3)
    room.click(stage_pixel(room, 5, -1))
    room.click("Blocks up")
    wait_diagram(
        room,
        ".^...^.\n......^\n.#####.\n.#####.\n.#####.\n<#####>\n.v.v.v.\nmirrored hazard: 2,1\n",
    )
    room.key(*["ctrl+z"] * 7)
    wait_diagram(room, BOX)


def test_editing_with_the_keyboard(room):
    room.key("Page_Down", "Right", "Down", "ctrl+Left")
    room.wait_text("1,6 left")
    room.key("Delete", "Up", "Insert", "m", "space", "Up", "Up", "e", "space", "ctrl+c")
    wait_equal(
        lambda: room.clipboard,
        ".^...^.\n<#####>\n.#####.\n.#####.\n.#.###.\n<#####>\n.....v.\nmirrored down: 1,5\n",
    )


def test_diagrams_come_in_and_code_goes_out(room):
    room.set_clipboard("###\n#x#\n")
    room.run("paste-character")
    room.wait_text("Line 2, column 2")
    wait_diagram(room, BOX)

    room.set_clipboard("--000--\n--*-*-- feet\n")
    room.run("paste-character")
    room.wait_text("Classic probes fill in for up, left and right")
    room.run("copy-probes-axe")
    wait_for(lambda: "sub(SOLID,X,Y+1) or sub(SOLID,X+2,Y+1)" in room.clipboard, "the Axe")

    room.run("shape-pushed-box")
    room.click(stage_pixel(room, 4, 4, lean=(1, 0)))
    room.wait_text("4,4 right")
    room.run("copy-probes-c")
    wait_for(lambda: "is_solid(x, y + 4) || is_solid(x + 4, y + 4)" in room.clipboard, "the C")


def test_loading_a_diagram(room):
    room.run("load-diagram")
    room.choose_file(FIXTURES / "diagrams" / "sphere-no-probes.txt")
    room.wait_text("Classic probes fill in for down, up, left and right")
    room.wait_text("Not proven")


def test_saving_the_picture(room, tmp_path):
    room.run("shape-sphere")
    room.run("save-probe-picture")
    room.choose_file(tmp_path / "sphere.png")
    room.wait_text("Saved the probe layout")
    assert Image.open(tmp_path / "sphere.png").width >= 320


def test_saving_the_picture_over_other_art_asks(room, tmp_path):
    path = tmp_path / "art.png"
    Image.new("RGB", (8, 8)).save(path)
    room.run("save-probe-picture")
    room.choose_file(path)
    room.answer("Replace")
    room.dialog("Replace the File?")
    assert Image.open(path).width == 8
    room.answer("Replace")
    room.wait_text("Saved the probe layout")
    assert Image.open(path).width >= 320


def test_several_characters(room):
    room.run("duplicate-character")
    room.run("shape-sphere")
    room.run("rename-character")
    room.dialog("Rename Character")
    room.fill("Name", "box5", then="Return")
    room.wait_text("Another character is called")
    room.fill("Name", "Ball", then=None)
    room.answer("Rename")

    room.choose("Current character", "box5")
    wait_diagram(room, BOX)
    room.run("delete-character")
    wait_equal(lambda: room.find("Current character").labels, ["Ball"])
    room.key("ctrl+z")
    wait_equal(lambda: room.find("Current character").labels, ["box5"])


def test_a_command_ends_a_stroke_before_it_takes_the_character_away(room):
    room.run("duplicate-character")
    room.run("body-layer")
    room.mouse_down(stage_pixel(room, 5, 2))
    room.run("delete-character")
    room.move(stage_pixel(room, 5, 3))
    room.mouse_up()
    wait_diagram(room, BOX)


def test_a_field_stops_counting_when_it_is_hidden_under_a_held_button(editor):
    e = editor()
    e.key("F9")
    e.click("Sprite")
    left, top, width, height = e.box(e.find("Sprite offset across", "spin button"))
    e.mouse_down((left + width - 10, top + height // 2))
    wait_for(lambda: e.title.startswith("*"), "the first step")
    e.key("F3")
    e.mouse_up()

    e.run("undo")
    time.sleep(1)  # A held button repeats after half of this.
    assert e.is_enabled("redo")
