"""Finds widgets as the driver does, but asks about a whole level of the tree at once.

The editor shows hundreds of widgets, and waiting for each answer in turn takes most of a test.
"""

import driver

ACCESSIBLE = "org.a11y.atspi.Accessible"
VISIBLE = 1 << 30


class QuickSearch:
    """Goes before GuiTest among a test's base classes."""

    bus = None

    def start(self, *arguments, **options):
        from gi.repository import Gio
        if QuickSearch.bus is None:
            address = Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
                "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", None, None, 0, -1)
            flags = Gio.DBusConnectionFlags
            QuickSearch.bus = Gio.DBusConnection.new_for_address_sync(
                address[0], flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION)
        self.nodes = {}
        self.places = {}  # a path -> its parent's path, its index there, and its name
        super().start(*arguments, **options)

    def _ask(self, paths, method, interface=ACCESSIBLE, arguments=None):
        """The answer of each widget; None from one that has gone."""
        from gi.repository import GLib
        answers = {}

        def take(bus, result, path):
            try:
                answers[path] = bus.call_finish(result).get_child_value(0)
            except GLib.Error:
                answers[path] = None

        context = GLib.MainContext()
        context.push_thread_default()
        program = self.app.app.bus_name
        for path in paths:
            self.bus.call(program, path, interface, method, arguments, None, 0, -1, None, take, path)
        while len(answers) < len(set(paths)):
            context.iteration(True)
        context.pop_thread_default()
        return {path: answer for path, answer in answers.items() if answer is not None}

    def _read_tree(self, root, into_grids):
        """The paths of what is shown below `root`, in reading order."""
        from gi.repository import GLib
        name_property = GLib.Variant("(ss)", (ACCESSIBLE, "Name"))
        order, level = {root: ()}, [root]
        while level:
            found = {}
            for parent, children in self._ask(level, "GetChildren").items():
                for index in range(children.n_children()):
                    found[children.get_child_value(index).get_child_value(1).get_string()] = (
                        parent, index)
            shown = [path for path, state in self._ask(found, "GetState").items()
                     if state.get_child_value(0).get_uint32() & VISIBLE]
            names = self._ask(shown, "Get", "org.freedesktop.DBus.Properties", name_property)
            for path, name in names.items():
                parent, index = found[path]
                self.places[path] = (parent, index, name.get_variant().get_string())
                order[path] = order[parent] + (index,)
            named = [path for path in names if self.places[path][2][:3] not in ("", "Gtk", "Adw")]
            roles = {} if into_grids else self._ask(named, "GetRoleName")
            level = [path for path in names
                     if path not in roles or roles[path].get_string() not in driver.GRIDS]
        return sorted(order, key=order.get)[1:]

    def _node(self, path):
        if path not in self.nodes:
            children = [child for child in self._node(self.places[path][0]) if child is not None]
            # GetChildren skips the pages of a stack, which are there when asked for one by one.
            if path not in (child.path for child in children):
                children = [child for page in children for child in page if child is not None]
            self.nodes.update((child.path, child) for child in children)
        return self.nodes[path]

    def _matching(self, name, role, within):
        if name is None:
            yield from super()._matching(name, role, within)
            return
        for root in [within] if within is not None else reversed(self.windows()):
            self.nodes[root.path] = root
            for path in self._read_tree(root.path, into_grids=within is not None):
                if driver.matches(name, self.places[path][2]):
                    node = self._node(path)
                    if role in (None, node.getRoleName()):
                        yield node

    def _top(self, node, stop=None):
        """The highest ancestor that a search has seen, or the parent of the one named `stop`."""
        path = node.path
        while path in self.places:
            path, _, name = self.places[path]
            if name == stop:
                return self._node(path), True
        return self.nodes.get(path, node), False

    def _frame(self, node):
        return super()._frame(self._top(node)[0])

    def _surface(self, node):
        top, is_popover = self._top(node, "GtkPopoverContent")
        return top if is_popover else super()._surface(top)
