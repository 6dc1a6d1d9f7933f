"""Where the command starts. It loads nothing until it can answer Control C."""

import sys


def start() -> int:
    try:
        from earskim.cli import main
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        return 130
    return main()


if __name__ == "__main__":
    sys.exit(start())
