"""Seeded random use of the real window, with play and the search running.

The `editor` fixture fails the test on any crash, critical, sanitizer report or leak.
"""

import contextlib
import os
import random
import re
import shutil
import subprocess
from pathlib import Path

from gui.test_links import GAME, OPEN, WALLED
from harness import FIXTURES, genmap, wait_for
from harness.editor import DISCARD
from harness.waiting import NotReady

ACTIONS = int(os.environ.get("TILEPROBE_ACTIONS", 300))
BATCH = 50
BATCHES = ACTIONS // BATCH
MOST_SAMPLES = 20

# None of these opens a dialog or a menu, which would swallow the rest.
KEYS = """b e f k l p c t r w s x y z h g j a shift+a i d o Delete Escape Escape bracketright
bracketleft m m shift+o shift+o shift+i ctrl+d comma period F3 F3 F3 F3 F4 F9 1 2 3 4 5
F5 F5 F6 F7 F12 shift+F12 shift+n ctrl+z ctrl+z ctrl+z ctrl+y
ctrl+a ctrl+c ctrl+x ctrl+v ctrl+g ctrl+k ctrl+h ctrl+l ctrl+plus ctrl+minus ctrl+slash alt+Next
alt+Prior Left Right Up Down space""".split()
COMMANDS = """add-level duplicate-level delete-level add-layer add-terrain-layer delete-layer
layer-collides move-level-up previous-level next-level""".split()
CHARACTER_KEYS = """1 2 3 4 5 s a a b b e l p f k v y o m Delete Escape plus minus 0 ctrl+a ctrl+z
ctrl+z ctrl+y F5 F6 period Left Right Up Down Down space""".split()
CHARACTER_COMMANDS = """add-crouching remove-crouching sprite-from-body add-walking-frame
add-jumping-frame add-climbing-frame remove-sprite sprite-rotate body-from-sprite box-from-sprite
follow-body try-on-bench try-on-level shape-sphere shape-pushed-box duplicate-character
delete-character probe-check""".split()
ROLES = """Free Solid One-way Ladder Hazard Goal Spawn Key Door Switch Block Coin Checkpoint
Teleport Spring Conveyor Wind Ice Water Enemy""".split()
TABS = "Physics Why Proof Map Levels Layers Objects".split()
AREAS = [(270, 170, 670, 460)] * 5 + [(985, 95, 280, 230)]
STAGE = [(400, 130, 380, 320)] * 5 + [(260, 570, 640, 100)]

# What other programs may make of the linked files, damage included.
VERSIONS = {
    "cave.tmx": [
        OPEN,
        WALLED,
        OPEN.replace('x="88"', 'x="40"'),
        WALLED.replace('type="goal"', 'type="key"').replace("3,3,3,3\n", "0,5,0,3\n"),
        re.sub('<object id="2".*', "", OPEN),
        OPEN.replace('width="12" height="5"', 'width="10" height="6"'),
        OPEN[:200],
    ],
    "game.txt": [
        GAME,
        GAME.replace("[00000000", "[00020100"),
        GAME.replace("ClrDraw", "[0101010101010101]"),
        GAME + "[0000]→GDB2\n[0101]\n",
        "",
    ],
}


def choose(chance, keys, areas):
    """Words for xdotool."""

    def point():
        left, top, width, height = chance.choice(areas)
        return f"mousemove {left + chance.randrange(width)} {top + chance.randrange(height)}"

    kind, button = chance.random(), chance.choice([1, 1, 1, 1, 2, 3])
    if kind < 0.5:
        return f"key {chance.choice(keys)}"
    if kind < 0.6:
        key = chance.choice(["Left", "Right", "space"])
        return f"keydown {key} sleep 0.05 keyup {key}"
    if kind < 0.65:
        return f"{point()} click {chance.choice([4, 5])}"
    return f"{point()} mousedown {button} {point()} {point()} mouseup {button}"


def megabytes(editor):
    status = Path(f"/proc/{editor.process.pid}/status").read_text()
    return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) // 1024


def stir(e, chance, keys=KEYS, areas=AREAS, others=()):
    """A batch of actions, with any `others` for xdotool among them."""
    actions = [choose(chance, keys, areas) for _ in range(BATCH)]
    for other in others:
        actions.insert(chance.randrange(len(actions)), other)
    words = f"windowactivate {e.process.xid(e.frame)} {' '.join(actions)}".split()
    subprocess.run(["xdotool", *words], env=e.process.desktop.environment, check=True)


def press(e, name, within):
    """With no mouse, since a linked file's question may come up over anything."""
    wait_for(lambda: e.find_all(name, "button", within), name)[-1].press()


def accept(e, name, dialog):
    press(e, name, dialog)
    wait_for(lambda: dialog not in e.process.dialogs(), f"{dialog} to close")


def apply_roles(e, dialog):
    press(e, "Apply", dialog)

    def is_open():
        return dialog in e.process.dialogs()

    # Terrain takes only some roles, and the page stays up to say so.
    wait_for(lambda: not is_open() or "is terrain" in " ".join(dialog.labels), "an answer")
    if is_open():
        accept(e, "Cancel", dialog)


def open_dialog(e, command, title):
    e.run(command)
    return wait_for(lambda: [each for each in e.process.dialogs() if each.name == title], title)[0]


def choose_role(e, chance, button, dialog):
    press(e, button, dialog)
    press(e, chance.choice(ROLES), dialog)


def use_levels(e, chance, folder):
    e.try_to_run(*chance.sample(COMMANDS, 3))
    stir(e, chance)


def use_character(e, chance, folder):
    e.run("view-character")
    e.try_to_run("add-crouching", "sprite-from-body", *chance.sample(CHARACTER_COMMANDS, 5))
    stir(e, chance, CHARACTER_KEYS, STAGE)
    e.try_to_run(*chance.sample(CHARACTER_COMMANDS, 3))


def use_roles(e, chance, folder):
    e.try_to_run("tool-pencil", *["brush-next"] * chance.randrange(4), "tile-role")
    for button in e.find_all(chance.choice(ROLES), "button")[:1]:
        button.press()
    e.key("Escape")
    e.run("add-layer")
    dialog = open_dialog(e, "layer-role", "Layer Role")
    press(e, chance.choice(ROLES), dialog)
    apply_roles(e, dialog)
    stir(e, chance)


def use_types(e, chance, folder):
    dialog = open_dialog(e, "new-type", "New Object Type")
    choose_role(e, chance, "Role", dialog)
    accept(e, "Create", dialog)
    e.run("tool-place")
    palette = [(10, 330, 220, 280)]
    stir(e, chance, [*KEYS, *["shift+o"] * 40], AREAS[1:] + palette)
    e.try_to_run(
        *chance.sample(["delete-type", "duplicate-objects", "edit-type", "edit-object"], 2)
    )


def use_set_up(e, chance, folder):
    dialog = open_dialog(e, "set-up", "Set Up the Map")
    press(e, chance.choice(["Platformer", "Top-down"]), dialog)
    press(e, chance.choice(["Puts the Spawn", "Puts a Goal", "Finds a Tile"]), dialog)
    _, _, width, height = e.box("Collision preview")
    e.click(e.point("Collision preview", chance.randrange(width), chance.randrange(height)))
    rows = {each.name for each in e.find_all(re.compile("^Role of"), "button", dialog)}
    choose_role(e, chance, chance.choice(sorted(rows)), dialog)
    apply_roles(e, dialog)
    stir(e, chance)


def use_links(e, chance, folder):
    e.try_to_run(*["next-level"] * chance.randrange(1, 3))
    changes = ["key ctrl+s", f"exec --sync --args 3 rm -f {folder}/cave.tmx"][
        : chance.randrange(1, 3)
    ]
    for name in chance.choices(list(VERSIONS), k=4):
        version = folder / f"{name}.{chance.randrange(len(VERSIONS[name]))}"
        changes.append(f"exec --sync --args 3 cp {version} {folder / name} sleep 0.1")
    stir(e, chance, others=changes)
    for button in e.find_all(chance.choice(["Take the File’s", "Keep Mine"]), "button"):
        with contextlib.suppress(NotReady):  # A later change has withdrawn the question.
            button.press()
    e.try_to_run("save", "linked-files")


USES = [use_levels, use_character, use_roles, use_types, use_set_up, use_links]


def make_game(tileprobe, folder):
    """A project with a level of its own, and one in each of two linked files."""
    folder.mkdir()
    project = shutil.copy(FIXTURES / "z80" / "room.tileprobe", folder)
    genmap.write_sheet(folder / "tiles8.png")
    for name, versions in VERSIONS.items():
        for number, text in enumerate(versions):
            (folder / f"{name}.{number}").write_text(text)
        tileprobe(
            "convert",
            shutil.copy(folder / f"{name}.0", folder / name),
            project,
            "--link",
            "--update",
        )


def show_tab(e, name):
    def find():
        while e.close_dialog():
            pass
        e.run("view-level")  # again, if the last keys were still on their way
        return e.find_all(name)

    e.click(wait_for(find, name)[0])


def reopen(e, path):
    def is_open():
        for dialog in e.process.dialogs():
            for button in e.find_all(DISCARD, "button", dialog):
                button.press()
        return e.title.startswith(path.name)

    e.run("open-recent", path.as_uri())
    wait_for(is_open, f"{path.name} to open")
    e.wait_text("^Beatable")


def test_nothing_breaks_or_grows(editor, tileprobe, tmp_path):
    def copy_game(number):
        folder = shutil.copytree(tmp_path / "game", tmp_path / f"game{number}")
        return (folder / "room.tileprobe").rename(folder / f"room{number}.tileprobe")

    chance, sizes = random.Random(9), []
    make_game(tileprobe, tmp_path / "game")
    path = copy_game(0)
    # The sanitizer's own hoard of freed memory would pass for growth.
    e = editor(path, proves=True, env={"ASAN_OPTIONS": "quarantine_size_mb=16"})

    for batch in range(BATCHES):
        USES[batch % len(USES)](e, chance, path.parent)
        e.process.check_log()
        assert e.process.running
        show_tab(e, chance.choice(TABS))

        # Undo rightly keeps every edit, so the project is taken afresh now and then.
        if (batch + 1) % max(1, BATCHES // MOST_SAMPLES) == 0:
            reopen(e, path := copy_game(batch + 1))
            sizes.append(megabytes(e))

    print("Megabytes after each reopening:", sizes)
    assert len(sizes) >= 6
    # In its second half, a short run is still building panels for the first time.
    allowed = 1.15 if len(sizes) >= MOST_SAMPLES else 1.3
    assert min(sizes[-2:]) <= allowed * max(sizes[: len(sizes) // 2])
