"""Terragrunt units, as far as they can be read without running anything."""

import posixpath
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property

import hcl_rewrite as hcl
from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.errors import FileError
from codemods.gathering import grouped
from codemods.terraform.data_files import DECODERS, decoded
from codemods.terraform.evaluator import Bindings, Evaluator
from codemods.terraform.files import is_loaded, local_folder, parse
from codemods.terraform.values import FAILED, Unknown, Value, fixed, is_known, text_or_none

UNIT_FILE = "terragrunt.hcl"
UNREAD = "__unread__"  # stands in generated code for each part of its template that we can't read

_MAX_DEPTH = 16  # files may read each other


class TerragruntUnit:
    """One terragrunt.hcl, laid over the files that it includes."""

    def __init__(self, project: Project, path: str) -> None:
        self.path = path
        self.folder = posixpath.dirname(path)
        self._project = project
        self._read: set[str] = set()
        self._own = _Config(project, path, self.folder, self._read)

    @property
    def document(self) -> hcl.Document:
        return self._own.document

    @cached_property
    def module_folder(self) -> str | None:
        """None for a remote source, and for one that can't be read."""
        source = self._source
        if not isinstance(source, str) or ":" in source.partition("/")[0]:
            return None
        return self._own.inside(self.folder, source.partition("?")[0])

    @property
    def source(self) -> str:
        return _sketch(self._source) or ""

    @property
    def source_name(self) -> str:
        """The same for any version of its module, and from any folder."""
        if self.module_folder is None:
            return self.source.partition("?")[0]
        return "." if self.module_folder == self.folder else f"./{self.module_folder}"

    @cached_property
    def _source(self) -> Value:
        sources = [
            config.evaluate(code)
            for config, _ in self._layers
            for settings in config.document.blocks("terraform")
            if (code := settings.value("source"))
        ]
        return sources[-1] if sources else "."

    @cached_property
    def inputs(self) -> list[Value]:
        """Each is a map, or else may set any variable. The later ones win."""
        layers: list[Value] = []
        for config, is_deep in self._layers[::-1]:
            own = config.attribute("inputs") or {}
            layers[:1] = [_merged_deeply(own, layers[0])] if is_deep else [own, *layers[:1]]
        layers = [part for layer in layers for part in _layers_of(layer)]
        arguments = (
            extra.text
            for config, _ in self._layers
            for settings in config.document.blocks("terraform")
            for extra in settings.blocks("extra_arguments")
        )
        passes_more = any(word in x for x in arguments for word in ("-var", "_var_files", "TF_VAR"))
        is_cut_off = len(self._own.includes) < len(self._own.document.blocks("include"))
        return [*[fixed("include")] * is_cut_off, *layers, *[fixed("arguments")] * passes_more]

    @property
    def engine_constraint(self) -> str | None:
        """Terragrunt refuses to run another version of Terraform or OpenTofu."""
        given = (config.attribute("terraform_version_constraint") for config, _ in self._layers)
        return text_or_none(next((x for x in reversed([*given]) if x is not None), None))

    def files(self, wanted: Callable[[str], bool]) -> dict[str, Source | None]:
        """Those that Terraform runs among, by name. None for one that can't be read.

        Terragrunt copies the unit's folder over the module's, and then generates its files.
        """
        project, folders = self._project, (self.module_folder or "", self.folder)
        copied = {posixpath.basename(p): p for folder in folders for p in project.files(folder)}
        found = {name: project.find(path) for name, path in copied.items() if wanted(path)}
        generators = {label: (c, x) for c, _ in self._layers for label, x in c.generators()}
        for config, settings in generators.values():
            name, text = text_or_none(settings.get("path")), _sketch(settings.get("contents"))
            is_kept = name in copied and "overwrite" not in str(settings.get("if_exists"))
            if name and wanted(name) and not is_kept and settings.get("disable") is not True:
                found[name] = None if text is None else Source(config.document.path, text)
        return found

    def remote_state(self) -> tuple[hcl.Item, Value, Value] | None:
        """Where it is written, with its backend and its config."""
        for config, _ in reversed(self._layers):
            if block := config.document.block("remote_state"):
                settings = {name: config.evaluate(x.value) for name, x in block.attributes.items()}
                return block, settings.get("backend"), settings.get("config")
            if isinstance(given := config.attribute("remote_state"), dict):
                return (
                    config.document.attributes["remote_state"],
                    given.get("backend"),
                    given.get("config"),
                )
        return None

    def text_of(self, code: hcl.Expression) -> str | None:
        """What code in one of its documents comes to, with UNREAD for parts that can't be read."""
        return _sketch(self._config_of(code).evaluate(code))

    def path_at(self, code: hcl.Expression, home: str) -> str | None:
        """From the project's root, the path that such code gives from a folder."""
        text = self.text_of(code)
        return None if text is None or UNREAD in text else self._own.inside(home, text)

    def file_at(self, code: hcl.Expression) -> Source | None:
        path = self.path_at(code, posixpath.dirname(code.document.path))
        return None if path is None or path.startswith("..") else self._project.find(path)

    def _config_of(self, code: hcl.Expression) -> "_Config":
        return next(x for x, _ in self._layers if x.document.path == code.document.path)

    def files_read(self) -> set[str]:
        """Those that its module, its inputs and its state are worked out from."""
        with suppress(FileError):
            _ = self.module_folder, self.inputs, self.remote_state(), self.files(is_loaded)
        return self._read

    @property
    def documents(self) -> list[hcl.Document]:
        """Its own file, after those that it is laid over, with the fixes so far."""
        return [parse(self._project.source(config.document.path)) for config, _ in self._layers]

    @property
    def included(self) -> list[str]:
        return [config.document.path for config, _ in self._own.includes.values()]

    @cached_property
    def _layers(self) -> list[tuple["_Config", bool]]:
        """Each file that has a say, the weakest first, and whether it is merged deeply."""
        configs = [*self._own.includes.values(), (self._own, None)]
        return [(config, how == "deep") for config, how in configs if how != "no_merge"]


def local_value(code: hcl.Expression) -> hcl.Expression | None:
    """Of a reference to a local of its own file."""
    document = code.document
    if isinstance(code, hcl.Traversal) and isinstance(document, hcl.Document):
        names = code.names[1:2] if code.root == "local" else ()
        values = (block.value(name) for name in names for block in document.blocks("locals"))
        return next(filter(None, values), None)
    return None


def is_unit_file(path: str) -> bool:
    return posixpath.basename(path) == UNIT_FILE


def units(project: Project) -> dict[str, TerragruntUnit]:
    """By their paths. A file that others include is none."""
    found, parents = {}, set()
    for path in filter(is_unit_file, project.code_files):
        with suppress(FileError):  # often a template; Terragrunt couldn't run it either
            unit = TerragruntUnit(project, path)
            parents.update(unit.included)
            _ = unit.module_folder  # which fails here if it is to fail
            found[path] = unit
    return {path: unit for path, unit in found.items() if path not in parents}


def unit_in(project: Project, folder: str) -> TerragruntUnit | None:
    path = posixpath.join(folder, UNIT_FILE)
    return project.memo(units).get(path) if path in project.files(folder) else None


def units_by_module(project: Project) -> dict[str, list[TerragruntUnit]]:
    found = ((unit.module_folder, unit) for unit in project.memo(units).values())
    return grouped((folder, unit) for folder, unit in found if folder is not None)


class _Config(Evaluator):
    """One file, read on behalf of the unit in `unit_folder`. It adds what it opens to `read`."""

    applied = True

    def __init__(
        self, project: Project, path: str, unit_folder: str, read: set[str], depth: int = 0
    ) -> None:
        if depth > _MAX_DEPTH:
            raise FileError(path, None, "it reads itself")
        read.add(path)
        self._read = read
        self.document = parse(project.source(path))
        self._project = project
        self._folder = posixpath.dirname(path)
        self._unit_folder = unit_folder
        self._depth = depth
        self._locals: dict[str, Value] = {}
        blocks = self.document.blocks("locals")
        self._written = {name: x for block in blocks for name, x in block.attributes.items()}

    @cached_property
    def includes(self) -> dict[str, tuple["_Config", str | None]]:
        """Each with its merge strategy, by its label."""
        found = self.__dict__["includes"] = {}  # as it stands, to a path that refers to `include`
        for block in self.document.blocks("include"):
            path, strategy = block.value("path"), block.value("merge_strategy")
            if config := self._open(self.evaluate(path) if path else None, self._unit_folder):
                found["".join(block.labels)] = config, strategy.string if strategy else None
        return found

    def attribute(self, name: str) -> Value:
        code = self.document.value(name)
        return self.evaluate(code) if code else None

    def generators(self) -> Iterator[tuple[str, dict[str, Value]]]:
        for block in self.document.blocks("generate"):
            settings = {name: self.evaluate(a.value) for name, a in block.attributes.items()}
            yield "".join(block.labels), settings
        listed = self.attribute("generate")
        for label, each in listed.items() if isinstance(listed, dict) else ():
            yield label, each if isinstance(each, dict) else {}

    def absolute(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(self._project.settings.root.as_posix(), path))

    def inside(self, folder: str, path: str) -> str:
        """From the project's root, a path that is absolute or starts at a folder."""
        absolute = posixpath.join(self.absolute(folder), path)
        return local_folder("", posixpath.relpath(absolute, self.absolute("")))

    def named(self, reference: hcl.Traversal, bound: Bindings) -> Value:
        match reference.names:
            case ("local", name, *_) if name in self._written:
                return self.walk(self._local(name), reference.steps[1:], bound)
            case ("include", label, *_) if included := self.includes.get(label):
                return self.walk(included[0]._exposed(), reference.steps[1:], bound)
            case ("include", *_) if included := self.includes.get(""):
                return self.walk(included[0]._exposed(), reference.steps, bound)
        return super().named(reference, bound)

    def call(self, name: str, operands: list[Value]) -> Value:
        unit, root = self.absolute(self._unit_folder), self.absolute("")
        label = text_or_none(operands[0]) if operands else next(iter(self.includes), None)
        included = self.includes.get(label or "") if name.endswith(_ABOUT_INCLUDES) else None
        parent = self.absolute((included[0] if included else self)._folder)
        match name, operands:
            case "get_terragrunt_dir", []:
                return unit
            case "get_parent_terragrunt_dir", _:
                return parent
            case "path_relative_to_include", _:
                return posixpath.relpath(unit, parent)
            case "path_relative_from_include", _:
                return posixpath.relpath(parent, unit)
            case "get_env", [str() as variable, *_] if variable in self._project.environment:
                return self._project.environment[variable]
            case "get_repo_root", []:
                return root
            case "get_path_to_repo_root", []:
                return posixpath.relpath(root, unit)
            case "get_path_from_repo_root", []:
                return posixpath.relpath(unit, root)
            case "find_in_parent_folders", _ if is_known(operands):
                wanted, *fallback = operands or [UNIT_FILE]
                return next(self._above(str(wanted)), fallback[0] if fallback else FAILED)
            case "read_terragrunt_config", [str() as path, *default]:
                if config := self._open(path, None):
                    return config._exposed()
                if not self.inside(self._unit_folder, path).startswith(".."):
                    return default[0] if default else FAILED
            case "file", [str() as path]:
                inside = self.inside(self._folder, path)
                if not inside.startswith(".."):
                    self._read.add(inside)
                    source = self._project.find(inside)
                    return source.data.decode().replace("\r\n", "\n") if source else FAILED
            case _, [str() as text] if name in DECODERS:
                return decoded(name, text)
        return super().call(name, operands)

    def _local(self, name: str) -> Value:
        if name not in self._locals:
            self._locals[name] = FAILED  # what it is to itself, in a cycle
            self._locals[name] = self.evaluate(self._written[name].value)
        return self._locals[name]

    def _exposed(self) -> Value:
        unread = ("dependency", "generate", "remote_state", "terraform")
        own = {name: self._local(name) for name in self._written}
        inputs = fixed("inputs") if self.includes else self.attribute("inputs")
        return {"locals": own, "inputs": inputs, **{name: fixed(name) for name in unread}}

    def _above(self, name: str) -> Iterator[str]:
        folder = self._unit_folder
        while folder:
            path = local_folder(folder := posixpath.dirname(folder), name)
            if path in self._project.files(posixpath.dirname(path)) or self._project.files(path):
                yield self.absolute(path)

    def _open(self, path: Value, unit_folder: str | None) -> "_Config | None":
        """A file that is read, rather than included, stands for its own folder."""
        inside = self.inside(self._unit_folder, path) if isinstance(path, str) else ".."
        if inside.startswith("..") or (source := self._project.find(inside)) is None:
            return None
        folder = posixpath.dirname(source.path) if unit_folder is None else unit_folder
        return _Config(self._project, source.path, folder, self._read, self._depth + 1)


_ABOUT_INCLUDES = ("_include", "_parent_terragrunt_dir")


def _layers_of(inputs: Value) -> list[Value]:
    """What `merge` is given after something unreadable still counts."""
    is_merge = isinstance(inputs, Unknown) and inputs.operation == "merge"
    return [*inputs.operands] if isinstance(inputs, Unknown) and is_merge else [inputs]


def _merged_deeply(weak: Value, strong: Value) -> Value:
    if isinstance(weak, dict) and isinstance(strong, dict):
        return weak | {k: _merged_deeply(weak[k], v) if k in weak else v for k, v in strong.items()}
    if isinstance(weak, list) and isinstance(strong, list):
        return weak + strong
    may_mix = isinstance(weak, Unknown) and isinstance(strong, dict | list)
    return Unknown("merged", weak, strong) if may_mix else strong


def _sketch(contents: Value) -> str | None:
    if isinstance(contents, Unknown) and contents.operation == "text":
        parts = map(_sketch, contents.operands)
        return "".join(UNREAD if part is None else part for part in parts)
    return text_or_none(contents)
