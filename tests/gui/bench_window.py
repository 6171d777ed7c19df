"""The window beside Tiled's, and its own work on a small and on a large map."""

import contextlib
import re
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Callable

from PIL import Image

from harness import Tileprobe, genmap, launch
from harness.build import BUILD
from harness.desktop import Desktop
from harness.measure import Cost, compare, measure

ART = (250, 20, 20)
SECONDS = 3
STROKES = 30


def write_map(folder: Path, side: int) -> Path:
    """Every tile is red, so that the screen shows when the map has been drawn."""
    path = folder / f"map{side}.tmx"
    genmap.generate(side, side, "csv", path)
    Image.new("RGB", (32, 32), ART).save(folder / "tiles8.png")
    return path


def time_to_paint(desktop: Desktop, *command: object) -> Callable[[], Cost]:
    def shows_map() -> bool:
        colors = desktop.capture((400, 350, 400, 3)).resize((50, 3), Image.NEAREST)
        return len([red for red, green, _ in colors.getdata() if red > 150 and green < 90]) > 15

    def trial() -> Cost:
        while shows_map():
            time.sleep(0.05)
        with tempfile.TemporaryDirectory() as home:
            environment = {**desktop.environment, "HOME": home, "XDG_RUNTIME_DIR": home}
            environment.update(GDK_DEBUG="gl-disable", GSK_RENDERER="cairo", GTK_A11Y="none")
            start = time.perf_counter()
            words = [str(word) for word in command]
            with subprocess.Popen(words, env=environment, stderr=subprocess.DEVNULL) as process:
                while not shows_map() and time.perf_counter() < start + 60:
                    time.sleep(0.002)
                seconds = time.perf_counter() - start
                status = Path(f"/proc/{process.pid}/status").read_text()
                process.kill()
        return Cost(seconds, int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024)

    return trial


def measure_work(folder: Path, side: int) -> list[float]:
    """The interface thread's milliseconds for a frame of play and for a stroke, and then those of
    the whole process for an idle second."""
    (folder / "map.csv").write_text(("0," * (side - 1) + "0\n") * side)
    Tileprobe(folder)("convert", "map.csv", "map.tileprobe", "--force", "--set", "mode=top-down")
    with launch(folder / "map.tileprobe", proves=True) as editor:
        tasks = Path(f"/proc/{editor.process.pid}/task")

        def spend(threads: str, count: int, work: Callable[[], object]) -> float:
            def read() -> int:
                return sum(
                    int(each.read_text().split()[0]) for each in tasks.glob(f"{threads}/schedstat")
                )

            before = read()
            work()
            return (read() - before) / 1e6 / count

        def play() -> None:
            with editor.hold("Right"):
                time.sleep(SECONDS)

        def paint() -> None:
            for row in range(STROKES):
                editor.drag((400, 200 + 10 * row), (700, 200 + 10 * row))

        editor.key("ctrl+0", "F5")
        frame = spend(str(editor.process.pid), 60 * SECONDS, play)
        editor.key("F5")
        stroke = spend(str(editor.process.pid), STROKES, paint)
        editor.wait_text("^(No goal|Not proven|Unknown)")
        time.sleep(8)
        return [frame, stroke, spend("*", SECONDS, lambda: time.sleep(SECONDS))]


def main(folder: Path) -> None:
    with contextlib.closing(Desktop(1)) as desktop:
        for label, side in ("Launch to first paint", 32), ("Open 1024x1024", 1024):
            path = write_map(folder, side)
            ours = time_to_paint(desktop, BUILD / "src" / "tileprobe-editor", path)
            compare(label, *measure(5, ours, time_to_paint(desktop, "tiled", path)))

    small, large = measure_work(folder, 128), measure_work(folder, 4096)
    for label, less, more in zip(("A frame of play", "A stroke", "An idle second"), small, large):
        print(f"{label:24}{less:8.2f} ms on 128x128 cells, and {more:.2f} ms on 4096x4096")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
