"""Lets `python -m acronymist` run the command."""

from acronymist.cli import main

if __name__ == "__main__":
    main()
