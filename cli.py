"""Runs the command line from a checkout."""

from codemods.commands.app import main

if __name__ == "__main__":
    main()
