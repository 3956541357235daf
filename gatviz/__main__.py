"""`python -m gatviz`, for when the `gatviz` command is not on the PATH."""

from gatviz.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
