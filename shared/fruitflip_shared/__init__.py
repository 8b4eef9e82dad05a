"""What server and client both know: rules, protocol and bots, with no clock, socket or global state.

These modules are internal. The commands, the protocol and the file formats are what programs may rely on.
"""
