"""One of the editor's windows, with its dialogs and popovers."""

import contextlib
import math
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any, Iterator, Optional, Union

from .accessible import Box, Widget
from .bus import Call
from .waiting import NotReady, wait_equal, wait_for

if TYPE_CHECKING:
    from .process import Process

Name = Union[str, "re.Pattern[str]"]
Target = Union[Name, Widget]
Point = tuple[int, int]
Place = Union[Target, Point]  # a widget's centre, or a point on the screen

CANVAS = "Level canvas"
CORNER = (0, 0)  # of the screen, where nothing reacts to the pointer
LEFT, MIDDLE, RIGHT = 1, 2, 3


class Window:
    def __init__(self, process: "Process", frame: Widget, action_path: str) -> None:
        self.process = process
        self.desktop = process.desktop
        self.frame = frame
        self._action_path = action_path

    # Finding and reading

    @property
    def title(self) -> str:
        return self.frame.current_name

    def find_all(
        self,
        name: Optional[Name] = None,
        role: Optional[str] = None,
        within: Optional[Target] = None,
    ) -> list[Widget]:
        """The widgets that show now: those of dialogs first, and labels last."""
        return list(self._search(name, role, within, fresh=True))

    def find(
        self,
        name: Optional[Name] = None,
        role: Optional[str] = None,
        within: Optional[Target] = None,
    ) -> Widget:
        """Waits for a widget. `name` is the whole accessible name, or a pattern to search for."""
        __tracebackhide__ = True

        def first() -> Optional[Widget]:
            remembered = next(self._search(name, role, within, fresh=False), None)
            return remembered or next(self._search(name, role, within, fresh=True), None)

        return wait_for(first, f"{role or 'a widget'} named {name!r}")

    def _search(
        self, name: Optional[Name], role: Optional[str], within: Optional[Target], fresh: bool
    ) -> Iterator[Widget]:
        def is_named(actual: str) -> bool:
            if name is None or isinstance(name, str):
                return name in (None, actual)
            return bool(name.search(actual))

        scopes = [self._widget(within)] if within else [*self.process.dialogs(), self.frame]
        for scope in scopes:
            if fresh or scope is not self.frame:
                scope.refresh()
            found = [
                each
                for each in scope.walk()
                if role in (None, each.role) and is_named(each.name)
                # A menu often has the name of a button or a tab.
                if role == "menu item" or not each.is_menu_title
            ]
            for widget in sorted(found, key=lambda each: each.role == "label"):
                if fresh and widget.showing:
                    yield widget
                elif not fresh and (role or widget.role != "label" or scope is not self.frame):
                    if widget.showing and is_named(widget.current_name):
                        yield widget

    def _widget(self, target: Target) -> Widget:
        __tracebackhide__ = True
        return target if isinstance(target, Widget) else self.find(target)

    def wait_gone(self, name: Name, role: Optional[str] = None) -> None:
        __tracebackhide__ = True
        wait_for(lambda: not self.find_all(name, role), f"{name!r} to go")

    def text(self, target: Target) -> str:
        return self._widget(target).text

    def wait_text(self, pattern: str, within: Optional[Target] = None) -> "re.Match[str]":
        """Waits until a regular expression is found in the text of `within`, or of any label."""
        __tracebackhide__ = True

        def scopes() -> Iterator[Widget]:
            yield from (dialog.refresh() for dialog in self.process.dialogs())
            yield self.frame  # A label that is known already saves reading the whole window.
            yield self.frame.refresh()

        def search() -> "re.Match[str]":
            if within:
                text = self.text(within)
                if match := re.search(pattern, text):
                    return match
                raise NotReady(f"the text was {text!r}")

            seen = []
            for scope in scopes():
                for label, text in scope.read_labels():
                    if (match := re.search(pattern, text)) and label.showing:
                        return match
                    seen.append(text)
            raise NotReady(f"the labels, hidden ones too, were {seen}")

        return wait_for(search, f"the text {pattern!r}")

    def wait_details(self, pattern: str) -> None:
        """Opens the details of the notice, waits for a text in them, and closes them again."""
        __tracebackhide__ = True
        self.click(self.find(re.compile("^Details"), "button"))
        self.wait_text(pattern)
        self.key("Escape")

    def dialog(self, title: Optional[str] = None) -> Widget:
        """Waits for a dialog, and gives it the keyboard."""
        __tracebackhide__ = True

        def topmost() -> Optional[Widget]:
            return next(
                (each for each in self.process.dialogs() if title in (None, each.name)), None
            )

        dialog = wait_for(topmost, f"the dialog {title or ''}")
        self.process.activate(dialog)
        return dialog

    def answer(self, button: Name) -> None:
        """Clicks a button of the topmost dialog and waits for that dialog to close."""
        __tracebackhide__ = True
        dialog = self.dialog()
        self.click(self.find(button, "button", within=dialog))
        wait_for(lambda: dialog not in self.process.dialogs(), f"{dialog} to close")

    def outline(self) -> str:
        """The names and roles of everything that shows."""
        return "".join(each.refresh().outline() for each in (*self.process.dialogs(), self.frame))

    # Commands

    def _actions(self, method: str, signature: str, *arguments: object) -> Any:
        call = Call(
            self.process.owner, self._action_path, f"org.gtk.Actions.{method}", signature, arguments
        )
        return self.desktop.bus.call(call)

    def run(self, action: str, parameter: object = None) -> None:
        """Runs the window action of this name, once it is enabled."""
        __tracebackhide__ = True
        wait_for(lambda: self.is_enabled(action), f"the action {action!r} to be enabled")
        parameters = [] if parameter is None else [parameter]
        self._actions("Activate", "(sava{sv})", action, parameters, {})

    def try_to_run(self, *actions: str) -> None:
        """Runs each action that is enabled at the moment when the editor comes to it."""
        for action in actions:
            self._actions("Activate", "(sava{sv})", action, [], {})

    def choose_menu(self, title: str, item: Name) -> None:
        """Opens a menu of the menu bar, and clicks one of its items."""
        __tracebackhide__ = True
        menu = self.find(title, "menu item")
        self.click(menu)
        self.click(self.find(item, "label", within=menu))

    def is_enabled(self, action: str) -> bool:
        return bool(self._actions("Describe", "(s)", action)[0])

    def state(self, action: str) -> Any:
        return self._actions("Describe", "(s)", action)[2][0]

    # Places

    def box(self, target: Target) -> Box:
        """A widget's place on the screen, once it has been scrolled into view and is still."""
        __tracebackhide__ = True
        return self.process.screen_box(self._widget(target))

    def point(self, target: Target, x: int, y: int) -> Point:
        """A point in a widget, from its top left."""
        left, top, _, _ = self.box(target)
        return left + x, top + y

    def pixel(self, x: float, y: float) -> Point:
        """Where the middle of one of the level's pixels is on the screen."""
        left, top, width, height = self.box(CANVAS)
        zoom, scroll_x, scroll_y, _, _ = self.state("viewport")
        across = math.floor((x + 0.5) * zoom) - scroll_x
        down = math.floor((y + 0.5) * zoom) - scroll_y
        if not (0 <= across < width and 0 <= down < height):
            raise NotReady(f"The level's pixel {x},{y} is out of view")
        return left + across, top + down

    def cell(self, column: int, row: int) -> Point:
        """Where the middle of a cell is on the screen."""
        _, _, _, width, height = self.state("viewport")
        return self.pixel(column * width + width // 2, row * height + height // 2)

    def _resolve(self, place: Place) -> Point:
        __tracebackhide__ = True
        if isinstance(place, tuple):
            return place
        x, y, width, height = self.box(place)
        return x + width // 2, y + height // 2

    # Mouse

    def _move_to(self, place: Place) -> list[object]:
        __tracebackhide__ = True
        x, y = self._resolve(place)
        return ["mousemove", x * self.desktop.scale, y * self.desktop.scale]

    def _send(self, *words: object) -> None:
        self.desktop.xdotool(*words)
        self.process.settle()

    def move(self, place: Place) -> None:
        self._send(*self._move_to(place))

    def click(self, place: Place, button: int = LEFT, count: int = 1) -> None:
        """The pointer does not stay on a dialog or a popover, under which anything may lie."""
        __tracebackhide__ = True
        place = place if isinstance(place, tuple) else self._widget(place)
        floats = isinstance(place, Widget) and (place.popover or place.toplevel != self.frame)
        self._send(*self._move_to(place), "click", "--repeat", count, "--delay", 20, button)
        if floats:
            self.move(CORNER)

    def mouse_down(self, place: Place, button: int = LEFT) -> None:
        self._send(*self._move_to(place), "mousedown", button)

    def mouse_up(self, button: int = LEFT) -> None:
        self._send("mouseup", button)

    def drag(self, *places: Place, button: int = LEFT) -> None:
        """Presses at the first place, passes through the others, and lets go at the last."""
        points = [self._resolve(place) for place in places]
        self.mouse_down(points[0], button)
        for point in points[1:]:
            self.move(point)
        self.mouse_up(button)

    def drag_and_drop(self, source: Place, target: Place) -> None:
        """A drag that GTK turns into drag and drop, which it begins only after a moment."""
        start, (x, y) = self._resolve(source), self._resolve(target)
        self.mouse_down(start)

        def is_carrying() -> bool:
            self.move((x + 1, y))
            self.move((x, y))
            return len(self.desktop.popups()) > 0

        wait_for(is_carrying, "the drag to begin")
        wait_for(is_carrying, "the drag to reach its target")
        self.mouse_up()

    def scroll(self, place: Place, notches: int) -> None:
        """Turns the wheel; positive is down."""
        self.click(place, 5 if notches > 0 else 4, abs(notches))

    def click_cell(self, column: int, row: int, button: int = LEFT) -> None:
        self.click(self.cell(column, row), button)

    def drag_cells(self, *cells: Point, button: int = LEFT) -> None:
        self.drag(*(self.cell(*cell) for cell in cells), button=button)

    def click_pixel(self, x: int, y: int, button: int = LEFT) -> None:
        self.click(self.pixel(x, y), button)

    def drag_pixels(self, *pixels: Point, button: int = LEFT) -> None:
        self.drag(*(self.pixel(*pixel) for pixel in pixels), button=button)

    # Keyboard, which goes to whichever window is active

    def activate(self) -> None:
        self.process.activate(self.frame)

    def key(self, *keys: str) -> None:
        """Taps keys in turn, spelt as for xdotool: "ctrl+z", "F5", "comma"."""
        self._send("key", *keys)

    @contextlib.contextmanager
    def hold(self, *keys: str) -> Iterator[None]:
        self._send("keydown", *keys)
        try:
            yield
        finally:
            self._send("keyup", *keys)

    def type(self, text: str) -> None:
        self._send("type", "--delay", 4, "--", text)

    def fill(self, target: Target, value: object, then: Optional[str] = "Tab") -> None:
        """Replaces the text of an entry or a spin button, and presses `then` to commit it."""
        __tracebackhide__ = True
        widget = self._widget(target)
        _, _, _, height = self.box(widget)
        self.click(self.point(widget, 8, min(height // 2, 10)))
        self.move(CORNER)
        self.key("ctrl+a")
        if str(value):
            self.type(str(value))
        else:
            self.key("BackSpace")
        wait_equal(lambda: widget.text, str(value))
        if then:
            self.key(then)

    def choose(self, target: Target, item: Name) -> None:
        """Picks an item of a drop-down."""
        __tracebackhide__ = True
        drop_down = self._widget(target)
        self.click(drop_down)
        items = self.find(role="list", within=drop_down)
        if not self.find_all(item, "label", within=items):
            self.scroll(items, 30)  # a long list shows only its start
        self.click(self.find(item, "label", within=items))
        wait_for(lambda: not self.find_all(role="list", within=drop_down), "the list to close")

    def choose_file(self, path: Union[str, Path]) -> None:
        """Answers the file chooser that is opening, whether it opens or saves."""
        __tracebackhide__ = True
        self.process.used_file_chooser = True
        chooser = self.dialog()
        self.key("ctrl+l", "ctrl+a")
        # Pasting, unlike typing, does not race with the chooser's completion.
        with self.desktop.clipboard_holding(str(path)):
            self._hear_of_clipboard()
            self.key("ctrl+v")
            wait_for(
                lambda: str(path)
                in [each.text for each in self.find_all(None, "text box", chooser)],
                "the path to reach the file chooser",
            )

        def accept() -> bool:
            if self.process.dialogs()[:1] != [chooser]:
                return True
            with contextlib.suppress(NotReady):
                for button in self.find_all(re.compile("^(Open|Save)$"), "button", chooser):
                    if "sensitive" in button.states:
                        button.press()
            return False

        wait_for(accept, "the file chooser to accept the path")
        self.process.activate((self.process.dialogs() or [self.frame])[0])

    # Clipboard and screen

    @property
    def clipboard(self) -> str:
        return self.desktop.get_clipboard()

    def set_clipboard(self, text: str) -> None:
        self.desktop.set_clipboard(text)
        self._hear_of_clipboard()

    def set_clipboard_picture(self, png: Path) -> None:
        self.desktop.set_clipboard_picture(png)
        self._hear_of_clipboard()

    def _hear_of_clipboard(self) -> None:
        """The editor asks what a new owner offers, and the owner answers in turn."""
        self.process.settle()
        self.desktop.get_clipboard("TARGETS")
        self.process.settle()

    def screenshot(
        self, path: Union[str, Path, None] = None, target: Optional[Target] = None
    ) -> Any:
        """A Pillow image of the screen or of one widget, which is also saved if there is a path."""
        self.process.settle()
        image = self.desktop.capture(self.box(target) if target else None)
        if path:
            image.save(path)
        return image

    def color(self, place: Place) -> tuple[int, int, int]:
        red, green, blue = self.desktop.capture((*self._resolve(place), 1, 1)).getpixel((0, 0))
        return red, green, blue
