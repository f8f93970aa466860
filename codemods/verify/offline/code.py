"""One side's root module with all that it calls, remote modules too, once they are installed."""

import json
import os
import posixpath
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import hcl_rewrite as hcl
from codemods.engine.project import Project
from codemods.engine.settings import Settings
from codemods.engine.tree import WorkingTree
from codemods.terraform.addresses import Address
from codemods.terraform.files import is_loaded, local_folder
from codemods.terraform.module import Module

_TYPED = ("resource", "data", "ephemeral", "action")


def module_in(copy: Path, folder: str = "") -> Module:
    return Module(Project(WorkingTree(copy), Settings(copy)), folder)


class Code:
    """A module, as one call brings it in."""

    def __init__(self, module: Module, caller: "tuple[Code, hcl.Block] | None" = None) -> None:
        self.module = module
        self.caller = caller
        self.prefix: str = f"{caller[0].prefix}module.{caller[1].labels[0]}." if caller else ""
        self.children: dict[str, Code] = {}
        self._others: list[Code] = []
        # Each engine loads only some of a folder's files. What keeps it offline must see them all.
        names = sorted(os.listdir(module.settings.root / module.folder))
        paths = (posixpath.join(module.folder, name) for name in names if is_loaded(name))
        self.documents = {path: module.document(module.project.source(path)) for path in paths}

    @classmethod
    def read(cls, copy: Path, folder: str) -> "Code":
        """Raises FileError."""
        root = cls(module_in(copy, folder))
        manifest = copy / folder / ".terraform/modules/modules.json"
        entries = json.loads(manifest.read_bytes())["Modules"] if manifest.exists() else ()
        # One that is reached by a link may be anywhere.
        places = {
            each["Key"]: os.path.relpath(copy / folder / each["Dir"], copy) for each in entries
        }
        installed = {key: local_folder("", place) for key, place in places.items()}
        pending = [(root, "")]
        for code, key in pending:
            for call in code.module.calls:
                if (found := installed.get(key + call.labels[0])) is not None:
                    child = code.children[call.labels[0]] = cls(root.module.at(found), (code, call))
                    pending.append((child, f"{key}{call.labels[0]}."))
        called = {code.module.folder for code in root.all()}
        root._others = [
            cls(root.module.at(x)) for x in set(installed.values()) - called if (copy / x).is_dir()
        ]
        return root

    def all(self) -> Iterator["Code"]:
        yield self
        for child in self.children.values():
            yield from child.all()

    def installed(self) -> list["Code"]:
        """With those that only a test file calls, or a file that one engine loads."""
        return [*self.all(), *self._others]

    @cached_property
    def imported(self) -> set[str]:
        """The blocks that its `import` blocks name."""
        targets = (block.value("to") for block in self.blocks("import"))
        named = (x for x in targets if isinstance(x, hcl.Traversal))
        return {".".join([x.root, *(step.name for step in x.steps if step.name)]) for x in named}

    @property
    def versions(self) -> dict[str, str]:
        """What each call asks for, by its address."""
        calls = ((code.prefix, call) for code in self.all() for call in code.module.calls)
        return {at + x.labels[0]: v.text if (v := x.value("version")) else "" for at, x in calls}

    def outwards(self) -> Iterator["Code"]:
        yield self
        if self.caller:
            yield from self.caller[0].outwards()

    def blocks(self, type: str | None = None, *labels: str) -> list[hcl.Block]:
        return [x for document in self.documents.values() for x in document.blocks(type, *labels)]

    @property
    def is_remote(self) -> bool:
        return ".terraform" in self.module.folder.split("/")

    def down_to(self, address: Address) -> list["Code"]:
        """The module of each step of an address, as far as this side has them."""
        child = self.children.get(address[0].name.removeprefix("module.")) if address else None
        return [self, *(child.down_to(address[1:]) if child else ())]

    def along(self, address: Address) -> list[tuple["Code", hcl.Block]]:
        """Likewise, the calls that lead to an instance, and its own block."""
        found = []
        for code, step in zip(self.down_to(address), address, strict=False):
            kind, name = step.name.split(".")
            header = (kind, name) if kind == "module" else ("resource", kind, name)
            found += [(code, block) for block in code.module.blocks(*header)[:1]]
        return found

    @cached_property
    def typed_blocks(self) -> list[hcl.Block]:
        """Those that a provider serves, in all modules."""
        blocks = [x for code in self.installed() for x in code.blocks()]
        blocks += [x for check in blocks if check.type == "check" for x in check.blocks("data")]
        return [x for x in blocks if x.type in _TYPED and x.labels]
