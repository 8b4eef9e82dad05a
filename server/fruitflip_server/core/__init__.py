"""The server's core. It is told what happened and answers with what to do, with no clock or socket."""
