"""The `mmviz` command. Each subcommand imports only what it uses."""

import argparse
from collections.abc import Sequence


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 to 65535; got {text!r}")
    return int(text)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("mmviz", description="Serve the course on benign overfitting.")
    parser.add_argument("--port", type=_port, help="the port to listen on")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    args = parser.parse_args(argv)
    from .server import course

    course(args.port, not args.no_browser).start()
