"""Lets the client start the server with `python -m fruitflip_server`."""

from fruitflip_server.cli import main

raise SystemExit(main())
