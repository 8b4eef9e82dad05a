"""What the server and the clients share: the rules, the protocol and the bots. Only `system` has I/O."""

import sys

from fruitflip_shared._released import AliasFinder

sys.meta_path.insert(0, AliasFinder())
