"""The entry point of the `deckgen` command, and of `python -m deckgen`."""

import sys

from deckgen.core.errors import describe_import_error


def main() -> None:
    try:
        from deckgen import cli  # Here, since it imports libraries too.

        cli.main()
    except Exception as error:
        if not (message := describe_import_error(error)):
            raise
        print(f"Error: {message}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
