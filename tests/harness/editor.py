"""The editor from launch to a clean exit."""

import contextlib
import re
import tempfile
from pathlib import Path
from typing import Iterator, Optional

from .accessible import Widget
from .desktop import Desktop
from .process import Process
from .waiting import NotReady, wait_for
from .window import CANVAS, Window

SETTINGS = """[Settings]
gtk-enable-animations=false
gtk-cursor-blink=false
gtk-font-name=DejaVu Sans 10
gtk-application-prefer-dark-theme={dark}
"""

OPENING = "Opening the file…"
DISCARD = re.compile("^(Discard|Don.t Save|Close Without Saving)", re.IGNORECASE)


class Editor(Window):
    """Starts the editor in `folder`, and stands for its first window."""

    def __init__(
        self,
        desktop: Desktop,
        home: Path,
        folder: Path,
        *arguments: object,
        dark: bool = False,
        proves: bool = False,
        waits_for_file: bool = True,
        env: Optional[dict[str, str]] = None,
    ) -> None:
        settings = home / ".config" / "gtk-4.0" / "settings.ini"
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text(SETTINGS.format(dark=str(dark).lower()))
        preferences = home / ".config" / "tileprobe" / "preferences.ini"
        if not proves and not preferences.exists():
            # Searching every level of every test would take most of the time.
            preferences.parent.mkdir()
            preferences.write_text("[editor]\nprove-while-editing=0\n")
        self.home = home
        self._killed = False

        environment = {"HOME": str(home), "GDK_SCALE": str(desktop.scale), **(env or {})}
        process = Process(desktop, arguments, folder, environment)
        try:
            super().__init__(process, *_claim_window(process))
            if waits_for_file and any(each.name == OPENING for each in self.frame.walk()):
                self.wait_gone(OPENING)
        except BaseException:
            process.kill()
            raise

    def new_window(self) -> Window:
        """Waits for another window of this process, and makes it the active one."""
        return Window(self.process, *_claim_window(self.process))

    def kill(self) -> None:
        """Ends the editor as a crash would."""
        self._killed = True
        self.process.kill()

    def quit(self) -> None:
        """Closes every window, discarding changes. Fails on any warning, leak or bad status."""
        __tracebackhide__ = True
        if self._killed:
            self.process.check_log()
            return
        try:
            wait_for(self._close_topmost, "the editor to end")
        finally:
            self.process.kill()
        self.process.check_exit()

    def close_dialog(self) -> bool:
        """Closes the topmost dialog, as its own close button would. False if there is none."""
        dialogs = self.process.dialogs()
        if dialogs:
            with contextlib.suppress(AssertionError):  # It was answered, and has gone by itself.
                self.process.close(dialogs[0])
            # A question that has come up meanwhile keeps it open, and is the next to close.
            wait_for(lambda: self.process.dialogs()[:1] != dialogs[:1], "the dialog to close")
        return bool(dialogs)

    def _close_topmost(self) -> bool:
        try:
            toplevels = self.process.toplevels()
            if toplevels:
                top = (self.process.dialogs() or toplevels)[0]
                buttons = (
                    [] if top in self.process.frames else self.find_all(DISCARD, "button", top)
                )
                if buttons:
                    buttons[0].press()
                else:
                    self.process.close(top)
        except AssertionError:
            pass  # The window went while it was being read.
        return not self.process.running


def _claim_window(process: Process) -> tuple[Widget, str]:
    def unclaimed() -> Widget:
        for toplevel in reversed(process.dialogs()):
            if any(each.name == CANVAS for each in toplevel.refresh().walk()):
                return toplevel
        raise NotReady(f"no new window has a {CANVAS!r}")

    frame = wait_for(unclaimed, "a window")
    process.frames.append(frame)
    xid = process.xid(frame)
    size = [side * process.desktop.scale for side in process.desktop.size]
    process.desktop.xdotool("windowmove", xid, 0, 0, "windowsize", xid, *size)
    if not process.dialogs():
        process.activate(frame)
    open_frames = [each for each in process.toplevels() if each in process.frames]
    return frame, process.action_paths()[open_frames.index(frame)]


@contextlib.contextmanager
def launch(
    *arguments: object, scale: int = 1, dark: bool = False, proves: bool = False
) -> Iterator[Editor]:
    """An editor on a desktop of its own, for scripts. Tests use the `editor` fixture."""
    with contextlib.closing(Desktop(scale)) as desktop, tempfile.TemporaryDirectory() as home:
        editor = Editor(desktop, Path(home), Path.cwd(), *arguments, dark=dark, proves=proves)
        try:
            yield editor
            editor.quit()
        finally:
            editor.kill()
