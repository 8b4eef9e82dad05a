"""What both programs need from the operating system: paths, files, the command line and the event loop."""
