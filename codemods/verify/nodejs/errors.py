"""Puts the error that ended a Node program into one line."""

import re
from pathlib import Path
from typing import Any

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_DIAGNOSTIC = re.compile(r"(.+?)(?:\((\d+),\d+\):|:(\d+):\d+ -) error (TS\d+: .*)")
_MISSING = re.compile(r"Cannot find (?:module|package) '([^']+)'")
_NO_LOADER = "TypeScript in ES modules needs ts-node, or a loader in `nodeargs`"


def describe(error: dict[str, str], root: Path, folder: Path) -> dict[str, Any]:
    """`folder` is where the program ran."""
    name, place, message = error["name"], error["place"], _COLOUR.sub("", error["message"])
    # The compiler of ES modules is in another thread, from which its errors come with no name.
    if name in ("TSError", "") and (found := _DIAGNOSTIC.search(message)):
        name = "TSError"
        place, message = f"{(folder / found[1]).resolve()}:{found[2] or found[3]}", found[4]
    elif name == "SyntaxError" and error["stack"].startswith(str(root)):
        place = error["stack"].partition("\n")[0]
    advice = ""
    if missing := _MISSING.match(message.removeprefix("TS2307: ")):
        message = message.partition("\n")[0]
        if not missing[1].startswith((".", "/")):
            advice = "install it, or see --node-modules"
        elif Path(missing[1]).is_absolute() and Path(missing[1]).with_suffix(".ts").exists():
            advice = _NO_LOADER
    elif name == "ConfigMissingError":
        message, advice = message.partition("\n")[0], "give it in --values"
    elif error["code"] == "ERR_UNKNOWN_FILE_EXTENSION":
        advice = _NO_LOADER
    text = ": ".join(filter(None, (place, name, message))).replace(f"{root}/", "")
    return {
        "message": " ".join(text.split()) + (f" ({advice})" if advice else ""),
        "lacks_input": bool(advice),
        "is_of_types": name == "TSError",
    }
