"""Drives the window as a user would: widgets are found by their accessible names and roles, and
xdotool clicks and types.

A test file subclasses GuiTest and ends with `driver.main()`, which gives it a display and a
session bus of its own. Input returns once the program has handled it, and every search waits for
its condition, so tests need no sleeps.
"""

import json
import os
import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
import unittest
from contextlib import closing, suppress
from pathlib import Path

from widgets import Gone, Probe

BUILD = Path(os.environ.get("LOADGATE_BUILD", Path(__file__).parents[2] / "build")).resolve()
PROBE = BUILD / "tests/gui/probe/libprobe.so"
TIMEOUT = float(os.environ.get("LOADGATE_GUI_TIMEOUT", "60"))
SCREEN = tuple(map(int, os.environ.get("LOADGATE_GUI_SCREEN", "1280x800").split("x")))
CONTROLS = {"push button", "toggle button", "check box", "radio button", "combo box", "text",
            "entry", "spin button", "slider", "page tab"}
GRID = "tree table"
TOOLS = ("Data Flow", "SQL Console", "Output Files", "Audit Log", "Compile to SQL")
# A widget that is still sliding into place cannot be clicked. Clicks are double only if they are
# on the same pixel, which lets a quick test avoid that and a slow machine achieve it.
GTK_SETTINGS = {"enable-animations": 0, "cursor-blink": 0, "font-name": "Cantarell 11",
                "double-click-distance": 1, "double-click-time": 1000}


def offer_notifications(runtime):
    """Any job notifies if it is slow enough, and GLib warns if nobody on the bus takes that."""
    service = runtime / "dbus-1/services/org.freedesktop.Notifications.service"
    service.parent.mkdir(parents=True)
    command = [sys.executable, Path(__file__).with_name("notification_server.py"), runtime / "titles"]
    service.write_text(f"[D-BUS Service]\nName={service.stem}\nExec={shlex.join(map(str, command))}\n")


def main():
    """Runs the calling file's tests on a private display."""
    if "LOADGATE_GUI_DISPLAY" in os.environ:
        unittest.main(verbosity=2, warnings="ignore")
    if not PROBE.exists():
        sys.exit(f"Build the probe first: ninja -C {BUILD} {PROBE.relative_to(BUILD)}")
    with tempfile.TemporaryDirectory(prefix="loadgate-bus-") as runtime:
        env = dict(os.environ, LOADGATE_GUI_DISPLAY="1", XDG_RUNTIME_DIR=runtime,
                   GSETTINGS_BACKEND="memory", GIO_USE_VFS="local", GDK_BACKEND="x11",
                   GSK_RENDERER="cairo", GDK_DEBUG="gl-disable")
        for name in ("G_DEBUG", "WAYLAND_DISPLAY", "AT_SPI_BUS_ADDRESS"):
            env.pop(name, None)
        offer_notifications(Path(runtime))
        # Xvfb picks a free display itself; `xvfb-run -a` can give two tests the same one.
        with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                               "-extension", "GLX", "-screen", "0", "%dx%dx24" % SCREEN],
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                env["DISPLAY"] = ":%d" % int(server.stdout.readline())
                command = ["dbus-run-session", "--", sys.executable, *sys.argv]
                sys.exit(subprocess.run(command, env=env, check=False).returncode)
            finally:
                server.terminate()


def xdotool(*arguments):
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def matches(wanted, name):
    """A string must be the whole name; a compiled pattern may match anywhere in it."""
    if isinstance(wanted, re.Pattern):
        return wanted.search(name) is not None
    return wanted is None or wanted == name


def containing(text):
    """A name to find by a part of it."""
    return re.compile(re.escape(text))


def has_state(widget, state):
    """One of "visible", "sensitive", "focused", "checked", "pressed", "selected", "expanded",
    "takes-drop"."""
    return state in widget.states


def extents(widget):
    return widget.box


def point_in(box, x=0.5, y=0.5):
    return box.x + int(box.width * x), box.y + int(box.height * y)


def is_nameless(name):
    """GTK calls a widget without a name after its type."""
    return re.fullmatch(r"((Gtk|Adw|Lg)[A-Z]\w+)?", name) is not None


class GuiTest(unittest.TestCase):
    """Gives each test a scratch `folder`, which is also the program's home."""

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="loadgate-gui-"))
        self.addCleanup(shutil.rmtree, self.folder)
        self.project = self.folder / "test.loadgate"
        self.process = self.probe = self._keyboard_window = None
        self._n_clicks = 0
        self.notifications = Path(os.environ["XDG_RUNTIME_DIR"], "titles")
        self.notifications.write_text("")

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

    def configure(self, config, project=None):
        self.cli("import", project or self.project, self.write("config.json", json.dumps(config)))

    def sql(self, query, *parameters, project=None):
        """Returns rows of the project file, read with SQLite alone."""
        uri = Path(project or self.project).as_uri() + "?mode=ro"
        with closing(sqlite3.connect(uri, uri=True, timeout=TIMEOUT)) as database:
            return database.execute(query, parameters).fetchall()

    # The program

    def start(self, *arguments, dark=False, size=None, settings=None, **variables):
        """Starts the window. A GLib or GTK warning ends it, which fails the test."""
        (self.folder / "config/gtk-4.0").mkdir(parents=True, exist_ok=True)
        self.write("config/gtk-4.0/settings.ini", "[Settings]\n" + "".join(
            f"gtk-{name}={value}\n" for name, value in (GTK_SETTINGS | (settings or {})).items()))
        self.probe, self._keyboard_window = Probe(TIMEOUT), None
        env = dict(os.environ, G_DEBUG="fatal-warnings", GTK_A11Y="test", GTK_USE_PORTAL="0",
                   ADW_DISABLE_PORTAL="1", HOME=str(self.folder),
                   XDG_DATA_HOME=str(self.folder / "data"),
                   XDG_CONFIG_HOME=str(self.folder / "config"),
                   ADW_DEBUG_COLOR_SCHEME="prefer-dark" if dark else "prefer-light",
                   LD_PRELOAD=str(PROBE),
                   LOADGATE_PROBE_FD=str(self.probe.theirs.fileno()))
        with self.probe.theirs:
            self.process = subprocess.Popen(
                [BUILD / "src/app/loadgate", *map(str, arguments)], env=env | variables,
                cwd=self.folder, pass_fds=[self.probe.theirs.fileno()])
        self.addCleanup(self.stop)
        xdotool("mousemove", SCREEN[0] - 1, SCREEN[1] - 1)
        self.wait(self.windows, "the window")
        self.settle()
        self.focus_window()
        if size:
            self.resize(*size)

    def resize(self, width, height):
        window, xid = next(iter(self.probe.windows().items()))
        self.send("windowsize", xid, width, height)
        self.wait(lambda: 0 <= width - window.box.width <= 12
                  and 0 <= height - window.box.height <= 12, "the new size")

    def stop(self):
        process, self.process = self.process, None
        if process is not None:
            try:
                self.settle()
                ended = process.poll()
            finally:
                process.kill()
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
        deadline, pause = time.monotonic() + TIMEOUT, 0.01
        while True:
            # A widget can go away while it is being read.
            with suppress(LookupError):
                if value := condition():
                    return value
            if self.process is not None and self.process.poll() is not None:
                self.fail(f"the program ended with {self.process.returncode} before {what}")
            if time.monotonic() > deadline:
                self.screenshot("failed-" + self._testMethodName)
                self.fail(f"waited in vain for {what}; the window has:\n{self.dump()}")
            time.sleep(pause)
            pause = min(pause * 1.5, 0.1)

    def wait_equal(self, read, expected):
        self.wait(lambda: read() == expected, f"the value {expected!r}")

    def settle(self):
        """Waits until the program has handled its input and laid itself out, or has ended."""
        with suppress(Gone):
            self.probe.ask("settle")

    def windows(self):
        """The main window, then its dialogs."""
        return list(self.probe.windows())

    def _search(self, name, role, within):
        """Yields each window's matches, the newest's first: a dialog hides what is behind it."""
        for root in [within] if within is not None else reversed(self.windows()):
            yield [entry for entry in root.descendants(into_grids=within is not None)
                   if role in (None, entry.role) and matches(name, entry.name)]

    def _matching(self, name, role, within):
        return (entry.widget for found in self._search(name, role, within) for entry in found)

    def find_all(self, name=None, role=None, within=None):
        """What matches now. Cells of a grid are only found `within` something."""
        return self.wait(lambda: [list(self._matching(name, role, within))])[0]

    def find(self, name=None, role=None, within=None):
        """Waits for a widget with this accessible name, role, or both."""
        return self.wait(lambda: next(self._matching(name, role, within), None),
                         f"{role or 'a widget'} named {name!r}")

    def wait_gone(self, name=None, role=None, within=None):
        self.wait(lambda: not self.find_all(name, role, within), f"{name!r} to go")

    def text(self, widget):
        return widget.text

    def grid(self, name):
        return self.find(name, GRID)

    def grid_rows(self, name):
        """The texts of the cells that the grid with this name has loaded, row by row."""
        def read():
            rows = []
            for entry in self.grid(name).children[-1].descendants():
                if entry.depth == 0:
                    rows.append([])
                elif entry.depth == 2:
                    rows[-1].append(entry.name)
            return [rows]
        return self.wait(read, f"the rows of {name!r}")[0]

    def dump(self):
        """The tree of accessible widgets, as text."""
        return "".join(f"{' ' * entry.depth}{entry.role} {entry.name!r}\n"
                       for window in (self.windows() if self.process else [])
                       for entry in window.descendants() if not is_nameless(entry.name))

    def screenshot(self, name):
        """Saves the screen in the build folder's screenshots/, or at an absolute path."""
        path = (BUILD / "screenshots" / name).with_suffix(".png")
        path.parent.mkdir(exist_ok=True)
        if self.process is not None:
            self.settle()
        subprocess.run(["import", "-window", "root", path], check=True)
        return path

    def assert_accessible(self):
        """Every control that is shown has a name, unless it is a part of another."""
        unnamed = []
        for window in self.windows():
            roles = []
            for entry in window.descendants():
                del roles[entry.depth:]
                if entry.role in CONTROLS and is_nameless(entry.name) and not CONTROLS & {*roles}:
                    unnamed.append(f"{entry.name} at {entry.widget.box}")
                roles.append(entry.role)
        self.assertEqual(unnamed, [], "controls without an accessible name")

    # Acting

    def send(self, *arguments):
        """Runs xdotool, and waits until the program has handled what that did."""
        xdotool(*arguments)
        self.settle()

    def _resolve(self, target, role=None, within=None):
        """Of the widgets with one name, a control goes before its label."""
        if not isinstance(target, (str, re.Pattern)):
            return target

        def control_or_label():
            found = next(filter(None, self._search(target, role, within)), [])
            found.sort(key=lambda entry: entry.role not in CONTROLS)
            return next((entry.widget for entry in found if entry.widget.box.width), None)
        return self.wait(control_or_label, f"{role or 'a widget'} named {target!r}")

    def _locate(self, widget, x=0.5, y=0.5):
        """None unless it is in view, and stays put for a frame."""
        before, scrolled = widget.box, widget.reveal(x, y)
        self.settle()
        box = widget.box
        if scrolled or box != before or box.width <= 0:
            return None
        return point_in(box, x, y)

    def point(self, target, x=0.5, y=0.5):
        """The screen position at these fractions of a widget, which is scrolled into view."""
        return self.wait(lambda: self._locate(self._resolve(target), x, y), f"{target!r} to settle")

    def focus_window(self):
        """Gives the keyboard to the newest window, as a window manager would."""
        newest = self.wait(lambda: list(self.probe.windows().values())[-1], "a window")
        if newest != self._keyboard_window:
            self._keyboard_window = newest
            self.send("windowfocus", newest)

    def click(self, target, role=None, within=None, button=1, times=1):
        """Clicks a widget, or the one with this name, once it is enabled."""
        # The name is looked up each time, because a list may be rebuilt meanwhile.
        def aim():
            widget = self._resolve(target, role, within)
            self.focus_window()
            if widget.surface != widget.window:
                # The tooltip of a popover's button can lie over it, and a click on that closes both.
                self.send("mousemove", SCREEN[0] - 1, SCREEN[1] - 1)
            place = has_state(widget, "sensitive") and self._locate(widget)
            return place and self._click_if_still_at(widget, place, button, times)
        self.wait(aim, f"{target!r} to be enabled and to settle")

    def _click_if_still_at(self, widget, place, button, times):
        """The program is held meanwhile, or a worker's result could move the widget away."""
        self.probe.ask("hold")
        try:
            if not has_state(widget, "sensitive") or point_in(widget.box) != place:
                return False
            self._n_clicks += 1
            xdotool("mousemove", place[0] + self._n_clicks % 5 - 2, place[1] + self._n_clicks % 3 - 1,
                    "click", "--repeat", times, "--delay", 1, button)
            return True
        finally:
            self.settle()

    def hover(self, target):
        self.send("mousemove", *self.point(target))

    def key(self, *keys):
        """Presses keys, named as for xdotool: "Tab", "ctrl+z"."""
        for key in keys:
            self.focus_window()
            self.send("key", "--delay", 0, key)

    def type(self, text):
        """A line break is the Enter key."""
        for number, line in enumerate(text.split("\n")):
            if number > 0:
                self.key("Return")
            if line:
                self.focus_window()
                self.send("type", "--delay", 0 if line.isascii() else 20, "--", line)

    def fill(self, target, text, within=None):
        """Replaces the text of an entry."""
        self.click(target, within=within)
        self.send("key", "--delay", 0, "ctrl+a", "BackSpace")
        self.type(text)

    def choose(self, target, item, within=None):
        """Picks an item of a drop-down, a combo row or a menu button."""
        self.click(target, within=within)
        self.choose_listed(item)

    def choose_listed(self, item):
        """Picks an item of the list or menu that is open."""
        def listed():
            return next((entry.widget for popover in self.popovers()[-1:]
                         for entry in popover.descendants() if matches(item, entry.name)), None)
        self.click(self.wait(listed, f"the item {item!r}"))

    def popovers(self):
        return list(self._matching("GtkPopoverContent", None, None))

    def choose_file(self, path):
        """Answers the file chooser that is opening, whether it opens or saves."""
        chooser = self.find("GtkFileChooserWidget").window
        button = self.find(re.compile("^(Open|Save|Select)$"), "push button", chooser)
        replaces = button.name == "Save" and Path(path).exists()
        if button.name != "Save":
            self.key("ctrl+l")
        self.wait(lambda: [entry for entry in self.find_all(role="text", within=chooser)
                           if has_state(entry, "focused")], "its entry")[0].set_text(str(path))
        # Enter is pressed only once. A second would cancel the chooser's look at the file, which
        # GTK 4.8 then reports as an error about a folder.
        self.wait(lambda: has_state(button, "sensitive"), "the file chooser to take the path")
        self.key("Return")
        if replaces:
            self.click("Replace")
        self.wait(lambda: chooser not in self.windows(), "the file chooser to close")

    def go(self, title):
        """Goes to a page through the sidebar, and to a tool through Tools."""
        self.click("Tools" if title in TOOLS else title, within=self.find("Pages"))
        if title in TOOLS:
            self.click(title, "label", self.find("List of Tools"))

    def marked_place(self):
        """The name of what the sidebar marks."""
        return " and ".join(row.name for row in self.find_all(role="list item", within=self.find("Pages"))
                            if has_state(row, "selected"))

    def drag(self, source, target, before_release=None):
        """Drags between widgets, names or point()s, in steps: GTK ignores a single jump."""
        start, end = (place if isinstance(place, tuple) else self.point(place)
                      for place in (source, target))
        self.focus_window()
        self.send("mousemove", *start, "mousedown", 1)
        for i in range(1, 7):
            self.send("mousemove", *(a + (b - a) * i // 6 for a, b in zip(start, end)))
        if before_release:
            before_release()
        self.send("mouseup", 1)

    def drag_and_drop(self, source, target):
        """For GTK's own drag and drop, which begins only with a motion 100 ms after the press."""
        x, y = self.point(target)

        def is_taken():
            self.send("mousemove", x + 1, y, "mousemove", x, y)
            return has_state(target, "takes-drop")
        self.drag(source, (x, y), lambda: self.wait(is_taken, "the target to take the drop"))

    def drop_files(self, *paths):
        """Drags files from another program onto the middle of the window."""
        source = subprocess.Popen(
            [sys.executable, Path(__file__).with_name("drag_source.py"), *paths],
            env=dict(os.environ, GTK_A11Y="none"), stdout=subprocess.PIPE, text=True)
        self.addCleanup(source.wait)
        self.addCleanup(source.terminate)
        os.set_blocking(source.stdout.fileno(), False)

        def has_said(word, place):
            """Keeps the pointer moving there, since the other program only acts on motion."""
            for x in place[0] + 1, place[0]:
                self.send("mousemove", x, place[1])
            return word in source.stdout.readlines()

        self.wait(lambda: has_said("entered\n", (50, 50)), "the window to drag from")
        self.send("mousedown", 1)
        self.wait(lambda: has_said("dragging\n", (80, 80)), "the drag")
        middle = self.point(self.windows()[0])
        self.wait(lambda: has_said("accepted\n", middle), "the window to accept the files")
        self.send("mouseup", 1)
        self._keyboard_window = None  # The other program took the keyboard.
