"""What the server and the clients share: the rules, the protocol and the bots. Only `system` has I/O."""
