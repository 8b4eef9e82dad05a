"""The rules, the protocol and the bots."""
