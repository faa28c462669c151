"""A small window from which the files named on the command line can be dragged."""

import sys
from pathlib import Path

import gi

gi.require_version("Gtk", "4.0")
from gi.repository import Gdk, GLib, Gtk  # noqa: E402

uris = "".join(Path(path).as_uri() + "\r\n" for path in sys.argv[1:])
source = Gtk.DragSource(
    content=Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes(uris.encode())))
label = Gtk.Label(label="Files")
label.add_controller(source)
window = Gtk.Window(title="Drag Source", child=label, decorated=False, default_width=100,
                    default_height=100)
window.present()
GLib.MainLoop().run()
