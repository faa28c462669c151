"""Stands in for the desktop on a test's bus: writes each notification's title to a file."""

import sys

from gi.repository import Gio, GLib

NAME = "org.freedesktop.Notifications"
INTERFACE = (f'<node><interface name="{NAME}"><method name="Notify">'
             + "".join(f'<arg type="{kind}"/>' for kind in "s u s s s as a{sv} i".split())
             + '<arg type="u" direction="out"/></method></interface></node>')


def on_call(_bus, _sender, _path, _interface, _method, arguments, invocation):
    with open(sys.argv[1], "a", encoding="utf-8") as file:
        print(arguments[3], file=file)
    invocation.return_value(GLib.Variant("(u)", (1,)))


bus = Gio.bus_get_sync(Gio.BusType.SESSION)
bus.register_object("/org/freedesktop/Notifications",
                    Gio.DBusNodeInfo.new_for_xml(INTERFACE).interfaces[0], on_call)
Gio.bus_own_name_on_connection(bus, NAME, Gio.BusNameOwnerFlags.NONE)
GLib.MainLoop().run()
