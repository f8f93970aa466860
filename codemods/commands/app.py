"""The entry point."""

import atexit
import gc
import sys

from codemods.commands import terminal
from codemods.engine.settings import load_settings
from codemods.errors import StackmendError

INTERRUPTED = 130


def main() -> None:
    gc.set_threshold(50_000)  # syntax trees are many small objects that all stay alive
    atexit.register(gc.freeze)  # and needn't be collected on the way out
    arguments = sys.argv[1:]
    try:
        # Typer takes longer to load than a pre-commit hook takes to run, and paths don't need it.
        is_hook = arguments[1:2] == ["--whole-change"]
        paths = arguments[1 + is_hook :]
        if arguments[:1] == ["check"] and not any(word.startswith("-") for word in paths):
            terminal.list_findings(load_settings(paths, whole_change=is_hook))
        else:
            from codemods.commands.parsing import dispatch

            dispatch(arguments)
    except (StackmendError, OSError) as error:
        terminal.tell(f"error: {error}")
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
