"""Drives the window as a user would: AT-SPI finds widgets, and xdotool clicks and types.

A test file subclasses GuiTest and ends with `driver.main()`, which gives it a display and a
session bus of its own. Every call waits for its condition, so tests need no sleeps.
"""

import functools
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
import unittest
from contextlib import closing
from pathlib import Path

BUILD = Path(os.environ.get("LOADGATE_BUILD", Path(__file__).parents[2] / "build")).resolve()
TIMEOUT = float(os.environ.get("LOADGATE_GUI_TIMEOUT", "40"))
SCREEN = (1280, 800)
CONTROLS = {"push button", "toggle button", "check box", "radio button", "combo box", "text",
            "entry", "spin button", "slider", "page tab"}
GRIDS = {"tree table", "table"}
LEAVES = {"label", "image", "scroll bar", "separator"}


def main():
    """Runs the calling file's tests on a private display."""
    if "LOADGATE_GUI_DISPLAY" in os.environ:
        unittest.main(verbosity=2, warnings="ignore")
    with tempfile.TemporaryDirectory(prefix="loadgate-bus-") as runtime:
        env = dict(os.environ, LOADGATE_GUI_DISPLAY="1", XDG_RUNTIME_DIR=runtime,
                   GSETTINGS_BACKEND="memory", GIO_USE_VFS="local")
        for name in ("G_DEBUG", "WAYLAND_DISPLAY", "AT_SPI_BUS_ADDRESS"):
            env.pop(name, None)
        screen = "-noreset -screen 0 %dx%dx24" % SCREEN
        command = ["xvfb-run", "-a", "-s", screen, "dbus-run-session", "--", sys.executable]
        sys.exit(subprocess.run(command + sys.argv, env=env, check=False).returncode)


def xdotool(*arguments):
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def matches(wanted, name):
    """A string must be the whole name; a compiled pattern may match anywhere in it."""
    # GTK names a button with a mnemonic "_Save Save".
    half = name[len(name) // 2 + 1:]
    if "_" in name and name.replace("_", "", 1) == f"{half} {half}":
        name = half
    if isinstance(wanted, re.Pattern):
        return wanted.search(name) is not None
    return wanted is None or wanted == name


def containing(text):
    """A name to find by a part of it."""
    return re.compile(re.escape(text))


def has_state(node, state):
    """`state` is an AT-SPI state such as "checked", "sensitive" or "focused"."""
    import pyatspi
    return node.getState().contains(getattr(pyatspi, "STATE_" + state.upper()))


def extents(node):
    import pyatspi
    return node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)


@functools.cache
def role_of(node):
    """A role never changes, and each question to the program is a round trip."""
    return node.getRoleName()


def walk(node, into_grids=False):
    """Yields what is shown below `node`. A grid's thousands of cells are left out unless asked."""
    for i in range(node.get_child_count()):
        child = node.get_child_at_index(i)
        if child is None:
            continue
        yield child
        role = role_of(child)
        if role not in LEAVES and (into_grids or role not in GRIDS):
            yield from walk(child, into_grids)


class GuiTest(unittest.TestCase):
    """Gives each test a scratch `folder`, which is also the program's home."""

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="loadgate-gui-"))
        self.addCleanup(shutil.rmtree, self.folder)
        self.project = self.folder / "test.loadgate"
        self.process = None
        self.app = None
        role_of.cache_clear()

    # Files and projects

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def cli(self, *arguments, status=(0, 1)):
        """Runs loadgate-cli, and returns its output."""
        done = subprocess.run([BUILD / "src/cli/loadgate-cli", *map(str, arguments)],
                              capture_output=True, text=True, cwd=self.folder, check=False)
        self.assertIn(done.returncode, status, done.stderr)
        return done.stdout

    def sql(self, query, *parameters, project=None):
        """Returns rows of the project file, read with SQLite alone."""
        uri = Path(project or self.project).as_uri() + "?mode=ro"
        with closing(sqlite3.connect(uri, uri=True, timeout=TIMEOUT)) as database:
            return database.execute(query, parameters).fetchall()

    # The program

    def start(self, *arguments, dark=False, size=None):
        """Starts the window. A GLib or GTK warning ends it, which fails the test."""
        import pyatspi
        env = dict(os.environ, G_DEBUG="fatal-warnings", GSK_RENDERER="cairo", GDK_BACKEND="x11",
                   GTK_USE_PORTAL="0", ADW_DISABLE_PORTAL="1", HOME=str(self.folder),
                   XDG_DATA_HOME=str(self.folder / "data"),
                   XDG_CONFIG_HOME=str(self.folder / "config"),
                   ADW_DEBUG_COLOR_SCHEME="prefer-dark" if dark else "prefer-light")
        # A widget that is still sliding into place cannot be clicked.
        settings = self.folder / "config/gtk-4.0/settings.ini"
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text("[Settings]\ngtk-enable-animations=0\ngtk-cursor-blink=0\n"
                            "gtk-font-name=Cantarell 11\n")
        self.process = subprocess.Popen([BUILD / "src/app/loadgate", *map(str, arguments)],
                                        env=env, cwd=self.folder)
        self.addCleanup(self.stop)
        self._listed = []
        desktop = pyatspi.Registry.getDesktop(0)
        self.app = self.wait(lambda: next(
            (app for app in desktop if app and app.get_process_id() == self.process.pid
             and app.childCount), None), "the window")
        window = self.wait(lambda: self._x_window(self.app[0]), "the window on screen")
        xdotool("windowfocus", window["WINDOW"])
        if size:
            xdotool("windowsize", "--sync", window["WINDOW"], *size)

    def stop(self):
        process, self.process, self.app = self.process, None, None
        if process is not None:
            ended = process.poll()
            process.terminate()
            process.wait()
            self.assertIn(ended, (None, 0), "the program crashed or gave a warning")

    def quit(self):
        """Quits as a user does, and checks that the program ends cleanly."""
        self.key("ctrl+q")
        self.assertEqual(self.process.wait(TIMEOUT), 0)
        self.stop()

    # Looking

    def wait(self, condition, what="the condition"):
        """Returns the first true value of `condition()`."""
        from gi.repository import GLib
        deadline = time.monotonic() + TIMEOUT
        while True:
            try:
                value = condition()
                # An accessible without children counts as false.
                if value or hasattr(value, "getRoleName"):
                    return value
            except (GLib.Error, LookupError, NotImplementedError):
                pass  # The widget went away while it was being read.
            if self.process is not None and self.process.poll() is not None:
                self.fail(f"the program ended with {self.process.returncode} before {what}")
            if time.monotonic() > deadline:
                self.screenshot("failed-" + self._testMethodName)
                self.fail(f"waited in vain for {what}; the window has:\n{self.dump()}")
            time.sleep(0.15)

    def wait_equal(self, read, expected):
        self.wait(lambda: read() == expected, f"the value {expected!r}")

    def windows(self):
        """The main window, then its dialogs."""
        from gi.repository import GLib
        # GTK 4.8 crashes if it is asked for a window that has just closed, so the windows are
        # only listed after a change, when no other is under way.
        try:
            same = self.app.childCount == len(self._listed) and all(
                has_state(window, "visible") for window in self._listed)
        except GLib.Error:
            same = False
        if not same:
            self._listed = []
            self._listed = [window for window in self.app if window is not None]
        return [window for window in self._listed if window.name != "GtkTooltipWindow"]

    def _matching(self, name, role, within):
        # The newest window comes first, so that a dialog hides what is behind it.
        for root in [within] if within is not None else reversed(self.windows()):
            for node in walk(root, into_grids=within is not None):
                if role in (None, role_of(node)) and matches(name, node.name):
                    yield node

    def find_all(self, name=None, role=None, within=None):
        """What matches now. Cells of a grid are only found `within` something."""
        return self.wait(lambda: [list(self._matching(name, role, within))])[0]

    def find(self, name=None, role=None, within=None):
        """Waits for a widget with this accessible name, role, or both."""
        return self.wait(lambda: next(self._matching(name, role, within), None),
                         f"{role or 'a widget'} named {name!r}")

    def wait_gone(self, name=None, role=None, within=None):
        self.wait(lambda: not self.find_all(name, role, within), f"{name!r} to go")

    def text(self, node):
        text = node.queryText()
        return text.getText(0, text.characterCount)

    def grid(self, name):
        return self.wait(lambda: next((node for node in self._matching(name, None, None)
                                       if role_of(node) in GRIDS), None), f"the grid {name!r}")

    def grid_rows(self, name):
        """The texts of the cells that the grid with this name has loaded, row by row."""
        def read():
            grid = self.grid(name)
            return [[[cell[0].name for cell in row] for row in grid[grid.childCount - 1]]]
        return self.wait(read, f"the rows of {name!r}")[0]

    def dump(self, node=None, depth=0):
        """The tree of accessible widgets, as text."""
        node = self.app if node is None else node
        lines = ""
        for child in node or []:
            if child is not None and has_state(child, "visible"):
                role = role_of(child)
                lines += f"{' ' * depth}{role} {child.name!r}\n" if role != "panel" else ""
                lines += self.dump(child, depth + 1) if role not in GRIDS else ""
        return lines

    def screenshot(self, name):
        """Saves the screen in the build folder's screenshots/, or at an absolute path."""
        path = (BUILD / "screenshots" / name).with_suffix(".png")
        path.parent.mkdir(exist_ok=True)
        subprocess.run(["import", "-window", "root", path], check=True)
        return path

    def assert_accessible(self):
        """Every control that is shown has a name. GTK calls a nameless one after its type."""
        def nameless(node):
            return re.fullmatch(r"((Gtk|Adw|Lg)[A-Z]\w+)?", node.name) is not None

        def is_part(node):
            ancestor = node.parent
            while ancestor is not None and role_of(ancestor) not in CONTROLS:
                ancestor = ancestor.parent
            return ancestor is not None

        unnamed = [f"{role_of(node)} at {extents(node)}" for node in self.find_all()
                   if role_of(node) in CONTROLS and nameless(node) and not is_part(node)]
        self.assertEqual(unnamed, [], "controls without an accessible name")

    # Acting

    def _x_windows(self):
        for window in xdotool("search", "--onlyvisible", "--pid", self.process.pid).split():
            lines = xdotool("getwindowgeometry", "--shell", window).split()
            if lines:
                yield {key: int(value) for key, value in (line.split("=") for line in lines)}

    def _x_window(self, surface):
        """The X window of a top level or popover, with X and Y at the origin of its extents."""
        box = extents(surface)
        for window in self._x_windows():
            border_x, border_y = window["WIDTH"] - box.width, window["HEIGHT"] - box.height
            if 0 <= border_x <= 12 and 0 <= border_y <= 12:
                return dict(window, X=window["X"] + border_x // 2 - box.x,
                            Y=window["Y"] + border_y // 2 - box.y)
        return None

    def _frame(self, node):
        while role_of(node.parent) != "application":
            node = node.parent
        return node

    def _surface(self, node):
        while role_of(node.parent) != "application":
            if node.name == "GtkPopoverContent":
                return node.parent
            node = node.parent
        return node

    def _resolve(self, target, role=None, within=None):
        if not isinstance(target, (str, re.Pattern)):
            return target

        def control_or_label():
            first = None
            for node in self._matching(target, role, within):
                if not extents(node).width:
                    continue
                if first is not None and self._frame(node) != self._frame(first):
                    break
                if role_of(node) in CONTROLS:
                    return node
                first = node if first is None else first
            return first
        return self.wait(control_or_label, f"{role or 'a widget'} named {target!r}")

    def point(self, target, x=0.5, y=0.5):
        """The screen position at these fractions of a widget, once it has stopped moving."""
        node = self._resolve(target)
        seen = []

        def settled():
            box, window = extents(node), self._x_window(self._surface(node))
            if window is None or box.width <= 0:
                return None
            seen.append((window["X"] + box.x + int(box.width * x),
                         window["Y"] + box.y + int(box.height * y)))
            return len(seen) > 1 and seen[-1] == seen[-2] and seen[-1]
        return self.wait(settled, f"{node.name!r} to be laid out")

    def focus_window(self):
        """Gives the keyboard to the newest window, as a window manager would."""
        window = self.wait(lambda: self._x_window(self.windows()[-1]), "a window")
        if xdotool("getwindowfocus", "-f").strip() != str(window["WINDOW"]):
            xdotool("windowfocus", "--sync", window["WINDOW"])

    def _approach(self, x, y):
        """The tooltip of a popover's button can lie over it, and a click on that closes both."""
        xdotool("mousemove", 0, SCREEN[1] - 1)
        self.wait(lambda: self.windows() == self._listed, "the tooltip to go")
        xdotool("mousemove", x + 1, y, "sleep", 0.05)

    def click(self, target, role=None, within=None, button=1, times=1):
        """Clicks a widget, or the one with this name, once it is enabled."""
        node = self._resolve(target, role, within)
        self.wait(lambda: has_state(node, "sensitive"), f"{node.name!r} to be enabled")
        x, y = self.point(node)
        self.focus_window()
        if self._surface(node) != self._frame(node):
            self._approach(x, y)
        xdotool("mousemove", x, y, "click", "--repeat", times, "--delay", 40, button)

    def hover(self, target):
        xdotool("mousemove", *self.point(target))

    def key(self, *keys):
        """Presses keys, named as for xdotool: "Tab", "ctrl+z"."""
        self.focus_window()
        xdotool("key", *keys)

    def type(self, text):
        self.focus_window()
        xdotool("type", "--delay", 4, "--", text)

    def fill(self, target, text, within=None):
        """Replaces the text of an entry."""
        self.click(target, within=within)
        self.key("ctrl+a", "BackSpace")
        self.type(text)

    def choose(self, target, item, within=None):
        """Picks an item of a drop-down, a combo row or a menu button."""
        node = self._resolve(target, within=within)
        self.click(node)

        def listed():
            lists = [child for child in walk(node) if child.name == "GtkPopoverContent"]
            return next((entry for box in lists for entry in walk(box)
                         if matches(item, entry.name)), None)
        self.click(self.wait(listed, f"the item {item!r}"))

    def choose_file(self, path):
        """Answers the file chooser that is opening, whether it opens or saves."""
        chooser = self._frame(self.find("GtkFileChooserWidget"))
        button = self.find(re.compile("^(Open|Save)$"), "push button", chooser)
        if matches("Open", button.name):
            self.key("ctrl+l")
        entry = self.wait(lambda: next((node for node in walk(chooser) if role_of(node) ==
                                        "text" and has_state(node, "focused")), None), "its entry")
        entry.queryEditableText().setTextContents(str(path))
        pressed = [0]

        # It ignores its button until it has looked at the folder.
        def accepted():
            if chooser not in self.windows():
                return True
            if time.monotonic() > pressed[-1] + 1:
                pressed.append(time.monotonic())
                button.queryAction().doAction(0)
            return False
        self.wait(accepted, "the file chooser to close")

    def go(self, title):
        """Goes to a page through the sidebar."""
        self.click(title, within=self.find("Pages"))

    def drag(self, source, target, before_release=None):
        """Drags between widgets, names or point()s, in steps: GTK ignores a single jump."""
        start, end = (place if isinstance(place, tuple) else self.point(place)
                      for place in (source, target))
        self.focus_window()
        steps = []
        for i in range(1, 13):
            steps += ["mousemove", *(a + (b - a) * i // 12 for a, b in zip(start, end)),
                      "sleep", 0.05]
        xdotool("mousemove", *start, "sleep", 0.1, "mousedown", 1, "sleep", 0.2, *steps,
                "sleep", 0.2)
        if before_release:
            before_release()
        xdotool("mouseup", 1)

    def drop_files(self, *paths):
        """Drags files from another program onto the middle of the window."""
        env = dict(os.environ, GSK_RENDERER="cairo", GDK_BACKEND="x11", GTK_A11Y="none")
        source = subprocess.Popen(
            [sys.executable, Path(__file__).with_name("drag_source.py"), *paths], env=env)
        self.addCleanup(source.wait)
        self.addCleanup(source.terminate)
        window = self.wait(lambda: xdotool("search", "--onlyvisible", "--pid", source.pid).split(),
                           "the window to drag from")[0]
        xdotool("windowmove", "--sync", window, 0, 500, "sleep", 0.5)
        self.drag((50, 550), self.point(self.windows()[0]))
