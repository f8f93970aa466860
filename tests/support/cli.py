"""Run the command line in this process, as a user would in a folder."""

import contextlib
import io
import json
import sys
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from codemods.commands.app import main

CHECKOUT = Path(__file__).parents[2]
COMMAND = [sys.executable, str(CHECKOUT / "cli.py")]


class Result(NamedTuple):
    status: int
    data: bytes
    err: str

    @property
    def out(self):
        return self.data.decode()


def stackmend(folder, *arguments):
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    argv = ["stackmend", *map(str, arguments)]
    status = 0
    with contextlib.chdir(folder), patch.multiple(sys, argv=argv, stdout=out, stderr=err):
        try:
            main()
        except SystemExit as stop:
            status = stop.code or 0
    return Result(status, out.buffer.getvalue(), err.buffer.getvalue().decode())


def findings(folder, *arguments):
    result = stackmend(folder, "check", "--output-format", "json", *arguments)
    assert result.status != 2, result.err
    return json.loads(result.out)["findings"]


def write_tree(folder, files):
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return Path(folder)


def read_tree(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(Path(folder).rglob("*"))
        if path.is_file() and not {".git", "__pycache__"} & set(path.relative_to(folder).parts)
    }
