"""Dropping a file on a window, as a file manager does it on X11."""

from contextlib import closing

from Xlib import X, display
from Xlib.protocol import event

from tests.end_to_end.processes import wait_for

VERSION = 5 << 24


def drop(window, path, lists_types=False):
    with closing(display.Display(window.desktop.display)) as screen:
        atom, target = screen.intern_atom, screen.create_resource_object("window", window.id)
        source, files = (
            screen.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent),
            atom("text/uri-list"),
        )
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        source.change_property(atom("XdndTypeList"), atom("ATOM"), 32, [files])
        for name, words in (
            ("XdndEnter", [VERSION | lists_types, files, 0, 0]),
            ("XdndPosition", [0, 200 << 16 | 200, 0, atom("XdndActionCopy")]),
            ("XdndDrop", [0, 0, 0, 0]),
        ):
            target.send_event(
                event.ClientMessage(window=target, client_type=atom(name), data=(32, [source.id, *words]))
            )
        screen.flush()
        asked = wait_for(lambda: _request(screen), "the window to ask for the file")
        asked.requestor.change_property(asked.property, asked.target, 8, f"{path.as_uri()}\r\n".encode())
        fields = {
            name: getattr(asked, name) for name in ("time", "requestor", "selection", "target", "property")
        }
        asked.requestor.send_event(event.SelectionNotify(**fields))
        screen.sync()


def _request(screen):
    happened = screen.next_event() if screen.pending_events() else None
    return happened if happened and happened.type == X.SelectionRequest else None
