"""A tiny codemod with stackmend's command line, and one fault: `faulty_build.py FAULT COMMAND`.

It turns `old_safe` into `new_safe`, and with --unsafe-fixes `old_unsafe` into `new_unsafe`.
"""

import difflib
import json
import os
import sys
from pathlib import Path

fault, command, *flags = sys.argv[1:]
safeties = ["safe", "unsafe"] if "--unsafe-fixes" in flags else ["safe"]
if fault.endswith("-if-unsafe"):
    fault = fault.removesuffix("-if-unsafe") if "unsafe" in safeties else "none"
SPOILERS = {
    "syntax": lambda text: text.replace('"new_safe"', '("new_safe"'),
    "layout": lambda text: text.replace('= "new_safe"', '=   "new_safe"'),
    "comment": lambda text: text.replace("# Why\r\n", ""),
    "line-ends": lambda text: text.replace("\r\n", "\n"),
    "bom": lambda text: text.removeprefix("\ufeff"),
    "incomplete": lambda text: text.replace("new_safe", "old_safe"),
}


def patched(text):
    new = text
    for safety in safeties:
        new = new.replace(f"old_{safety}", f"new_{safety}")
    if fault == "endless":
        return new + "# Again\r\n"
    return SPOILERS.get(fault, str)(new) if new != text else text


def check():
    findings = [
        {"rule": f"{safety}-rule", "path": path, "line": 1, "address": "a", "message": "Old."}
        | {"fix": safety, "reason": None if safety == "safe" else f"{path} may mind."}
        for path, text in files.items()
        for safety in ("safe", "unsafe")
        if f"old_{safety}" in text
    ]
    print("Findings" if fault == "no-json" else json.dumps({"findings": findings, "errors": []}))


def diff():
    if fault == "own-check":
        print("error: left alone, as its patch failed our own check", file=sys.stderr)
        sys.exit(2)
    for path, new in changes.items():
        old = "Never there\n" if fault == "stale-patch" else files[path]
        new = new.replace("new_", "other_") if fault == "other-patch" else new
        sides = old.splitlines(True), new.splitlines(True), f"a/{path}", f"b/{path}"
        patch = [f"diff --git a/{path} b/{path}\n", *difflib.unified_diff(*sides)]
        sys.stdout.buffer.write("".join(patch).encode())


def fix():
    for path, new in changes.items():
        Path(path).write_bytes(new.encode())
        if fault == "mode":
            os.chmod(path, 0o600)
    for link in filter(Path.is_symlink, Path().iterdir()):
        if fault == "through-link":
            link.write_text("Overwritten")
        elif fault == "link":
            data = link.read_bytes()
            link.unlink()
            link.write_bytes(data)
    if fault in ("home", "git"):
        (Path.home() if fault == "home" else Path(".git")).joinpath("cache").touch()


files = {path.name: path.read_bytes().decode() for path in sorted(Path().glob("main.*"))}
changes = {path: patched(text) for path, text in files.items() if patched(text) != text}
if fault == f"{command}-raises":
    raise KeyError("oops")
if fault == f"{command}-dies":
    os.kill(os.getpid(), 9)
if fault == f"{command}-writes":
    Path("main.py").write_bytes(Path("main.py").read_bytes())
{"check": check, "diff": diff, "fix": fix}[command]()
