"""Validates a Terraform or OpenTofu module before and after. It never plans or applies."""

import json
import os
import posixpath
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.engine.findings import PIN_ENDING
from codemods.engine.outcome import counted
from codemods.engine.project import Project
from codemods.engine.settings import Settings
from codemods.engine.tree import WorkingTree
from codemods.errors import FileError
from codemods.terraform.files import is_loaded
from codemods.terraform.module import Module
from codemods.verify import process
from codemods.verify.change import Change
from codemods.verify.diagnostics import Diagnostic, new_errors, read_diagnostics
from codemods.verify.process import CannotCheck
from codemods.verify.result import Check

# What `validate` says when `init` could not install something. It is no fault of the code.
_NOT_INSTALLED = (
    "Missing required provider",
    "Module not installed",
    "Module source has changed",
    "Module version requirements have changed",
)
_PATH_VARIABLES = ("TF_CLI_CONFIG_FILE", "TF_PLUGIN_CACHE_DIR")


class _Report(NamedTuple):
    diagnostics: list[Diagnostic]
    init_error: str = ""

    @property
    def deprecations(self) -> int:
        return sum(each.is_deprecation for each in self.diagnostics)


def check_modules(change: Change) -> Iterator[Check]:
    for folder in change.affected.modules():
        check = Check(f"module {folder or '.'}")
        try:
            _compare(change, check, folder)
        except CannotCheck as error:
            check.unchecked.append(str(error))
        check.unchecked += [
            f"{rename.address} may be a rename without a moved block, which destroys the old"
            " object; cure or silence what `stackmend check` reports"
            for rename in change.outcome.findings
            if rename.rule == "tf-rename-moved" and posixpath.dirname(rename.path) == folder
        ]
        yield check
    raised = (x for x in change.outcome.fixed if x.change.endswith(PIN_ENDING))
    generating = {x.path for x in raised if x.rule == "tf-upgrade" and not is_loaded(x.path)}
    for path in sorted(generating):
        check = Check(f"what {path} generates")
        check.unchecked.append(
            "its constraint is raised, and Terragrunt is not run here; apply the patch, and run"
            " `terragrunt validate` in each unit"
        )
        yield check


def _compare(change: Change, check: Check, folder: str) -> None:
    if not _files(change.copies.after / folder):
        raise CannotCheck("it is gone, and whatever it deployed is no longer managed")
    engine = _engine(change.options.engine, change.copies.after / folder)
    # Shared, so that the second side finds providers and modules already installed.
    with tempfile.TemporaryDirectory(dir=change.copies.scratch) as data:
        before = _validate(change, change.copies.before, folder, engine, data)
        after = _validate(change, change.copies.after, folder, engine, data)
    errors = new_errors(before.diagnostics, after.diagnostics)
    if after.init_error:
        # Code that doesn't load stops `init` too, and that is the change's doing.
        errors = [each for each in errors if each.place and each.summary not in _NOT_INSTALLED]
        if before.init_error or not errors:
            raise CannotCheck(f"`{Path(engine).name} init` failed: {after.init_error}")
    elif errors and before.init_error:
        raise CannotCheck(
            f"`init` failed on the old code, so this error may not be new: {errors[0]}"
        )
    check.failures += [f"new error: {error}" for error in errors]
    check.method = f"{Path(engine).name} validate: {counted(len(errors), 'new error')}"
    if not after.init_error:
        old = "unknown" if before.init_error else before.deprecations
        check.method += f"; deprecation warnings: {old} before, {after.deprecations} after"
    if kept := [each for each in after.diagnostics if each.is_error and each not in errors]:
        already = counted(len(kept), "error")
        check.limits.append(f"{already} already there may hide others; the first is {kept[0]}")
    check.limits.append("`validate` can't see a deletion or replacement; --plan does")


def _engine(chosen: str | None, module: Path) -> str:
    lock = module / ".terraform.lock.hcl"
    names = ["terraform", "tofu"]
    if chosen:
        names = [chosen]
    elif any(".tofu" in file.suffixes for file in _files(module)):
        names = ["tofu"]
    elif lock.is_file() and b"registry.opentofu.org" in lock.read_bytes():
        names.reverse()
    if found := next(filter(None, map(shutil.which, names)), None):
        return os.path.abspath(found)
    raise CannotCheck(f"can't find {' or '.join(names)}; install it, or pass --engine")


def _validate(change: Change, copy: Path, folder: str, engine: str, data: str) -> _Report:
    environment = _environment(data)
    plugins = [f"-plugin-dir={path.absolute()}" for path in change.options.plugin_dirs]
    if change.outcome.settings.upgrade and copy == change.copies.after:
        plugins.append("-upgrade")  # the lock still holds the old version
    with change.copies.mounted(copy) as root:
        module = root / folder
        if not _files(module):
            return _Report([])

        def run(*arguments: str) -> process.Finished:
            command = [engine, *arguments, "-no-color"]
            return process.run(command, module, environment, change.options.timeout)

        # A module that expects providers from its caller can't be validated without them.
        stand_in = module / "stackmend_providers.tf.json"
        if providers := _expected_providers(module):
            stand_in.write_text(json.dumps({"provider": providers}), encoding="utf-8")
        try:
            init = run("init", "-backend=false", "-input=false", *plugins)
            validate = run("validate", "-json")
        finally:
            stand_in.unlink(missing_ok=True)
    diagnostics = read_diagnostics(validate.stdout, folder)
    if diagnostics is None and not init.returncode:
        raise CannotCheck(f"`validate` gave no report: {_gist(validate)}")
    return _Report(diagnostics or [], _gist(init) if init.returncode else "")


def _files(module: Path) -> list[Path]:
    return [file for file in module.glob("*") if is_loaded(file.name)]


def _expected_providers(folder: Path) -> dict[str, list[dict[str, str]]]:
    """An empty configuration for each of `configuration_aliases` that has none."""
    module = Module(Project(WorkingTree(folder), Settings(folder)), "")
    providers: dict[str, list[dict[str, str]]] = {}
    with suppress(FileError):  # The engine says better what is wrong with the file.
        lists = (r for b in module.blocks("terraform") for r in b.blocks("required_providers"))
        for name, requirement in (item for each in lists for item in each.attributes.items()):
            given = [block.value("alias") for block in module.blocks("provider", name)]
            configured = {alias.string for alias in given if alias}
            for part in requirement.value.walk():
                if isinstance(part, hcl.Traversal) and part.names[-1] not in configured:
                    providers.setdefault(name, []).append({"alias": part.names[-1]})
    return providers


def _environment(data: str) -> dict[str, str]:
    """The user's own, for mirrors and private modules, but not their working directory."""
    environment = {name: value for name, value in os.environ.items() if name != "STACKMEND_TOKEN"}
    for name in _PATH_VARIABLES:
        if environment.get(name):
            environment[name] = os.path.abspath(environment[name])
    return environment | {"TF_DATA_DIR": data, "TF_IN_AUTOMATION": "1", "CHECKPOINT_DISABLE": "1"}


def _gist(finished: process.Finished) -> str:
    output = finished.stderr or finished.stdout
    errors = output.split("Error: ")[1:] or [output]
    # They come in any order, and one may only announce the others.
    texts = (" ".join(error.replace("\n\n", ": ", 1).split()) for error in errors)
    text = min(texts, key=lambda text: ("encountered problems" in text, text))
    return text[:500] or f"exit status {finished.returncode}"
