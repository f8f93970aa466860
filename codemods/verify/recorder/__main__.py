"""`python -m RECORDER JOB`: runs the job in that JSON file, and writes the result beside it."""

import json
import os
import sys
import traceback
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any

from .imports import OwnCopy, keep_bytecode_out_of, loaded_from


def describe(error: BaseException, root: Path) -> dict[str, Any]:
    """The error, at the last line of the project's own code that led to it."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    own = [(Path(file), line) for file, line in places if root in Path(file).parents]
    place = f"{own[-1][0].relative_to(root).as_posix()}:{own[-1][1]}: " if own else ""
    message = f"{place}{type(error).__name__}: {error}".replace(f"{root}{os.sep}", "")
    last_file = places[-1][0] if places else ""
    advice = ""
    if isinstance(error, ModuleNotFoundError):
        advice = f"the interpreter was {sys.executable}; see --python"
    elif isinstance(error, KeyError) and last_file in (os.__file__, "<frozen os>"):
        advice = "the environment is not passed on; set the variable in --values"
    elif type(error).__name__ == "ConfigMissingError":
        message = message.partition("\n")[0]
        advice = "give it in --values"
    message = " ".join(message.split())
    return {"message": f"{message} ({advice})" if advice else message, "lacks_input": bool(advice)}


def imported_sdks() -> dict[str, str]:
    """The version of each, by its name in a requirements file. A project's own package has none."""
    found = {}
    for module in [name for name in sys.modules if name.startswith("pulumi") and "." not in name]:
        with suppress(metadata.PackageNotFoundError):
            found[module.replace("_", "-")] = metadata.version(module)
    return found


def main(job_file: Path) -> None:
    job = json.loads(job_file.read_text(encoding="utf-8"))
    root, entry = Path(job["root"]), Path(job["entry"])
    result: dict[str, Any] = {"resources": [], "stand_ins": set(), "error": None}
    try:
        keep_bytecode_out_of(root)
        own_copy = OwnCopy(Path(job["original"]), root)
        own_copy.install()
        # Imported late, so that an interpreter without the SDK is reported like any other error.
        from .program import run

        os.chdir(job["working_folder"])
        sys.path[0] = job["working_folder"]
        sys.argv = [str(entry)]
        run(job, result["resources"], result["stand_ins"])
        own_copy.refuse_leaks()
        result["files"] = loaded_from(root, entry)
    except BaseException as error:
        result["error"] = describe(error, root)
    result["sdks"] = imported_sdks()
    result["stand_ins"] = sorted(result["stand_ins"])
    job_file.with_name("result.json").write_text(json.dumps(result), encoding="utf-8")
    # Threads that the program left behind would keep the interpreter alive.
    os._exit(0)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
