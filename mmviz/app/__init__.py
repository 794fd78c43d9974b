"""The `mmviz` command and the server behind it."""
