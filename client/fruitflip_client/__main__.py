"""Lets the game be started with `python -m fruitflip_client`."""

from fruitflip_client.cli import main

raise SystemExit(main())
