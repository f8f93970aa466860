"""What a plan leaves out.

Only Terraform 1.8 and later marks a targeted plan, and no engine marks one that only refreshes. But
a whole plan has a change, if only a no-op, for all that its state holds and its code declares.
"""

import json
import posixpath
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct, field

from codemods.engine.project import Project
from codemods.engine.settings import Settings
from codemods.engine.tree import WorkingTree
from codemods.errors import FileError
from codemods.terraform.module import Module


class _Object(Struct):
    address: str
    mode: str
    deposed_key: str | None = None


class _StateModule(Struct):
    resources: list[_Object] = []
    child_modules: list["_StateModule"] = []


class _Values(Struct):
    root_module: _StateModule = field(default_factory=_StateModule)


class _State(Struct):
    values: _Values = field(default_factory=_Values)


class _Repeatable(Struct, kw_only=True):
    count_expression: dict[str, object] | None = None
    for_each_expression: dict[str, object] | None = None

    @property
    def has_instances(self) -> bool:
        """For certain: the plan doesn't say what an expression with a reference came to."""
        repetition = self.count_expression, self.for_each_expression
        constants = (each.get("constant_value") for each in repetition if each is not None)
        return all(value and value != "0" for value in constants)


class _Resource(_Repeatable):
    mode: str
    type: str
    name: str


class _Call(_Repeatable):
    module: "_ConfigModule"
    source: str = ""


class _ConfigModule(Struct):
    resources: list[_Resource] = []
    module_calls: dict[str, _Call] = {}
    outputs: dict[str, object] = {}


class _Config(Struct):
    root_module: _ConfigModule = field(default_factory=_ConfigModule)


class Extent(Struct):
    """The parts of a plan that say what it should have covered."""

    errored: bool = False
    complete: bool | None = None
    deferred_changes: list[object] = []
    prior_state: _State = field(default_factory=_State)
    configuration: _Config = field(default_factory=_Config)
    output_changes: dict[str, object] = {}

    def objects(self) -> Iterator[tuple[str, str | None]]:
        """The address of each managed object in the state, and its key if it is deposed."""
        modules = [self.prior_state.values.root_module]
        for module in modules:
            modules += module.child_modules
            yield from ((r.address, r.deposed_key) for r in module.resources if r.mode == "managed")

    def blocks(self, roots: Sequence[Path]) -> Iterator[str]:
        """The resources that must have an instance, without keys. The code may be in `roots`."""
        return _blocks(self.configuration.root_module, [_Code(root) for root in roots], ())


class _Code:
    """OpenTofu's plan doesn't show `lifecycle { enabled }`, which may leave a block no instance."""

    def __init__(self, root: Path) -> None:
        self._project = Project(WorkingTree(root), Settings(root))
        self.folders: dict[str, str] = {}  # by the names of the calls that lead there
        with suppress(OSError, ValueError, KeyError, TypeError):
            installed = json.loads((root / ".terraform/modules/modules.json").read_bytes())
            self.folders = {each["Key"]: each["Dir"] for each in installed["Modules"]}
        self.folders[""] = ""

    def enter(self, calls: tuple[str, ...], source: str) -> None:
        caller = self.folders.get(".".join(calls[:-1]))
        if caller is not None and source.startswith(("./", "../")):
            self.folders[".".join(calls)] = posixpath.normpath(posixpath.join(caller, source))

    def may_disable(self, calls: tuple[str, ...], *header: str) -> bool:
        if (folder := self.folders.get(".".join(calls))) is not None:
            with suppress(FileError):
                blocks = Module(self._project, folder).blocks(*header)
                return any(each.value("enabled") for b in blocks for each in b.blocks("lifecycle"))
        return False


def _blocks(module: _ConfigModule, codes: list[_Code], calls: tuple[str, ...]) -> Iterator[str]:
    def exists(block: _Repeatable, *header: str) -> bool:
        return block.has_instances and not any(code.may_disable(calls, *header) for code in codes)

    for each in module.resources:
        if each.mode == "managed" and exists(each, "resource", each.type, each.name):
            yield "".join(f"module.{name}." for name in calls) + f"{each.type}.{each.name}"
    for name, call in module.module_calls.items():
        if exists(call, "module", name):
            for code in codes:
                code.enter((*calls, name), call.source)
            yield from _blocks(call.module, codes, (*calls, name))
