"""One edit to one file, in which «old¦new» marks what it must come to."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from codemods.engine.project import Project
from codemods.engine.settings import Settings
from codemods.engine.tree import WorkingTree
from codemods.typescript.language import LANGUAGE
from tests.renames.gate import one_side
from tests.support.cli import write_tree
from tests.typescript.changes import PROJECT, package

IMPORTS = 'import * as aws from "@pulumi/aws";\nimport * as pulumi from "@pulumi/pulumi";\n'


class Case(NamedTuple):
    change: Callable  # of an editor and the resource that is named `q`
    code: str
    path: str = "index.ts"
    others: Mapping[str, str] = MappingProxyType({})

    def side(self, number):
        text = one_side(self.code, number).rstrip("\n") + "\n"
        return text if "@pulumi/" in self.code else IMPORTS + text

    def edited(self, root):
        files = {"Pulumi.yaml": f"{PROJECT}main: {self.path}\n", "package.json": package()}
        write_tree(root, {**files, **self.others, self.path: self.side(1)})
        project = Project(WorkingTree(root), Settings(root))
        program = LANGUAGE.load(project, "")
        found = program.resources(("new",))
        [resource] = (each for each in found if each.name and each.name.code[1:-1] == "q")
        self.change(editor := program.editor(), resource)
        return LANGUAGE.rewrite(project, project.source(self.path), editor.edits())
