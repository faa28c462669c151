"""The widgets of a running window, as the probe inside it (probe/) describes them."""

import socket
from collections import namedtuple
from urllib.parse import quote

Box = namedtuple("Box", "x y width height")
Entry = namedtuple("Entry", "widget depth role name")

# GTK's roles under the names that a screen reader gives them, where those differ. GTK 4.8 does not
# tell radio buttons from check boxes, so the tests do not either.
ROLES = {"button": "push button", "toggle-button": "push button", "checkbox": "check box",
         "switch": "check box", "radio": "check box", "text-box": "text", "search-box": "entry",
         "tab": "page tab", "tree-grid": "tree table", "img": "image", "group": "panel",
         "widget": "panel", "generic": "panel"}


def spoken(role):
    return ROLES.get(role) or role.replace("-", " ")


class Gone(LookupError):
    """The widget, or the whole program, is no more."""


class Probe:
    def __init__(self, timeout):
        ours, self.theirs = socket.socketpair()
        ours.settimeout(timeout)
        self.stream = ours.makefile("rwb")
        ours.close()

    def ask(self, verb, number=0, argument=""):
        try:
            self.stream.write(f"{verb} {number} {argument}\n".encode())
            self.stream.flush()
            size = int(self.stream.readline() or -1)
        except ConnectionError:
            size = -1
        if size < 0:
            raise Gone(verb, number)
        return self.stream.read(size).decode().split("\0")[:-1]

    def windows(self):
        """Each window, oldest first, with its X identifier."""
        fields = iter(self.ask("windows"))
        return {Widget(self, number): int(xid) for number, xid in zip(fields, fields)}


class Widget:
    """Every property is asked of the program when it is read."""

    def __init__(self, probe, number):
        self.probe, self.number = probe, number

    def __eq__(self, other):
        return isinstance(other, Widget) and self.number == other.number

    def __hash__(self):
        return hash(self.number)

    def _field(self, index):
        return self.probe.ask("describe", self.number)[index]

    def _relative(self, index):
        number = self._field(index)
        return None if number == "0" else Widget(self.probe, number)

    role = property(lambda self: spoken(self._field(0)))
    name = property(lambda self: self._field(1))
    states = property(lambda self: self._field(2).split())
    text = property(lambda self: self._field(3))
    parent = property(lambda self: self._relative(4))
    surface = property(lambda self: self._relative(5), doc="The popover or window it is on.")
    window = property(lambda self: self._relative(6))

    @property
    def box(self):
        """Its place on the screen."""
        return Box(*map(int, self.probe.ask("locate", self.number)))

    def descendants(self, into_grids=False):
        """What is shown below it, in reading order. A grid's many cells are left out by default."""
        fields = iter(self.probe.ask("descendants", self.number, "grids" if into_grids else ""))
        return [Entry(Widget(self.probe, number), int(depth), spoken(role), name)
                for number, depth, role, name in zip(fields, fields, fields, fields)]

    @property
    def children(self):
        return [entry.widget for entry in self.descendants() if entry.depth == 0]

    def reveal(self, x=0.5, y=0.5):
        """Scrolls towards the point at these fractions of it, and says whether that was needed."""
        return self.probe.ask("reveal", self.number, f"{x} {y}") == ["1"]

    def set_text(self, text):
        self.probe.ask("set-text", self.number, quote(text))
