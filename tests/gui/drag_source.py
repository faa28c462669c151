"""A small window from which the files named on the command line can be dragged.

It prints "entered", "dragging" and "accepted" as the drag gets that far.
"""

import sys
from pathlib import Path

import gi

gi.require_versions({"Gdk": "4.0", "Gtk": "4.0"})
from gi.repository import Gdk, GLib, Gtk  # noqa: E402


def on_drag_begun(_source, drag):
    print("dragging", flush=True)
    drag.connect("notify::selected-action",
                 lambda *_: drag.get_selected_action() and print("accepted", flush=True))


uris = "".join(Path(path).as_uri() + "\r\n" for path in sys.argv[1:])
source = Gtk.DragSource(
    content=Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes(uris.encode())))
motion = Gtk.EventControllerMotion()
motion.connect("motion", lambda *_: print("entered", flush=True))
source.connect("drag-begin", on_drag_begun)
label = Gtk.Label(label="Files")
label.add_controller(motion)
label.add_controller(source)
window = Gtk.Window(title="Drag Source", child=label, decorated=False, default_width=100,
                    default_height=100)
source.connect("drag-end", lambda *_: window.set_visible(False))  # It lies over the sidebar.
window.present()
GLib.MainLoop().run()
