"""The marks that an edit leaves on variables, objects and results, and the harm that it may do."""

import ast
import posixpath
from collections.abc import Collection

from codemods.python.reading.native import MUTATORS, last_word
from codemods.python.screening.codebase import Codebase, Place
from codemods.python.screening.outline import (
    Defined,
    Function,
    Outline,
    chain_of,
    imported_by,
    key_of,
    statements_in,
)

Keys = tuple[str, ...]
"""Where in a value the edit lies. With none, it is the value itself."""
ANY = "*"
CALLED: Keys = ("()",)  # in what it returns
EMPTINESS: Keys = ("",)  # only in which keys it has
CHANGES_ARGUMENT: Keys = ("&",)  # in what a function puts into a value that it is given
HARMFUL: Keys = ("!",)  # to use it at all may lose something
_MAX_KEYS = 6


class Spreading:
    """Within shared code, and a program if there is one. `apart` has the edited statements."""

    def __init__(
        self,
        code: Codebase,
        program: str | None,
        apart: Collection[ast.AST],
        after: "Spreading | None" = None,
    ) -> None:
        self.code, self.program = code, program
        self.pending: list[tuple[Outline, ast.AST, Keys]] = []
        self.harmed: set[str] = set()  # the files
        self.harms_program = False
        self.exports: set[tuple[str, Keys]] = set()  # of shared code, by name
        self._apart = apart
        self._seen: set[tuple[object, ...]] = set()
        self._done = after._seen if after else set()  # in shared code, once for all programs

    def mark(self, file: Outline, node: ast.AST, keys: Keys) -> None:
        if self._is_new(node, keys := keys[:_MAX_KEYS]):
            self.pending.append((file, node, keys))

    def computed(self, file: Outline, node: ast.AST, source: Keys) -> None:
        """For what is made from a marked value as a whole. Its methods are no part of that."""
        if (
            source[-1:] != EMPTINESS
            and CALLED[0] not in source[1:]
            and source[:1] != CHANGES_ARGUMENT
        ):
            self.mark(file, node, ())

    def harm(self, file: Outline, node: ast.AST) -> None:
        self._harm_in(file.path)
        if isinstance(top := file.top(node), Defined):
            self.variable(file, file.tree, top.name, HARMFUL)
        elif self._is_new(file.path, HARMFUL):
            self.export(_stem(file.path), HARMFUL, file.path)

    def statement(self, file: Outline, node: ast.AST) -> None:
        """Marks all that it sets, for one that came or went or may no longer run."""
        for each in statements_in([node], deep=False):
            match each:
                case ast.Assign([ast.Name() as target], value) if options := _added_options(
                    file, target, value
                ):
                    for name in options:
                        self.store(file, target, (name,))
                case ast.Assign(targets) | ast.Delete(targets):
                    self._set_or_not(file, targets)
                case ast.AnnAssign(target) | ast.AugAssign(target) | ast.For(target):
                    self._set_or_not(file, [target])
                case ast.Expr(ast.Call(ast.Attribute(owner, method), args, named)) if (
                    method in MUTATORS
                ):
                    given = [x.arg or ANY for x in named] + [
                        key for x in args for key in _keys_in(x)
                    ]
                    for keys in [*zip(given), EMPTINESS] if method == "update" else [()]:
                        self.store(file, owner, keys)
                case ast.Expr(ast.Call(ast.Name() as function) as call) if self.code.callees(
                    file, function, self.program
                ) and not self.code.is_maker(file, call, self.program):
                    self.arguments_changed(file, call, ())
                case ast.Return() | ast.Break() | ast.Continue():
                    self._jump(file, each)
                case ast.Import() | ast.ImportFrom():
                    for name, _ in imported_by(each):
                        self.variable(file, file.scope(each), name, ())
                case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                    self._definition(file, each)

    def arguments_changed(self, file: Outline, call: ast.Call, keys: Keys) -> None:
        for each in (*call.args, *(x.value for x in call.keywords)):
            if isinstance(each, ast.Name):
                self.store(file, each, keys)

    def decided(self, file: Outline, node: ast.AST) -> None:
        """Whether, or how often, the code in it runs may have changed."""
        if not self._is_new(node, "decided"):
            return
        calls = (each for each in ast.walk(node) if isinstance(each, ast.Call))
        if any(self._is_old(file, x) and self.code.is_maker(file, x, self.program) for x in calls):
            self.harm(file, node)
        self.mark(file, node, ()) if isinstance(node, ast.expr) else self.statement(file, node)

    def store(self, file: Outline, target: ast.AST, keys: Keys) -> None:
        if isinstance(target, ast.Tuple | ast.List | ast.Starred):
            parts = target.elts if not isinstance(target, ast.Starred) else [target.value]
            is_counted = bool(keys) and not keys[0].isidentifier()
            is_placed = is_counted and not any(isinstance(x, ast.Starred) for x in (target, *parts))
            for place, part in enumerate(parts):
                if not is_placed or keys[0] in (ANY, str(place)):
                    self.store(file, part, keys[1:] if is_placed else ())
            return
        (name, way), scope = chain_of(target), file.scope(target)
        classes = (each for each in file.ancestors(target) if isinstance(each, ast.ClassDef))
        if name in ("self", "cls") and (cls := next(classes, None)):
            self.member(file, cls, way + keys)
        elif name and isinstance(scope, ast.ClassDef):
            is_for_all = name == "model_config" or scope.name == "Config"
            outer = file.scope(scope) if scope.name == "Config" else scope
            if is_for_all and isinstance(outer, ast.ClassDef):
                self.member(file, outer, ())
            self.member(file, scope, (name, *way, *keys))
            self.variable(file, scope, name, way + keys)
        elif name:
            self.variable(file, home := _home(file, target, name), name, way + keys)
            is_change = bool(way) or not isinstance(getattr(target, "ctx", None), ast.Store)
            if is_change and isinstance(home, Function) and _is_given(home, name):
                self.variable(file, file.scope(home), home.name, (*CHANGES_ARGUMENT, *way, *keys))

    def variable(self, file: Outline, scope: ast.AST, name: str, keys: Keys) -> None:
        if not self._is_new(scope, name, keys := keys[:_MAX_KEYS]):
            return
        self._read(file, file.reads(name, scope), keys)
        if scope is file.tree:
            self.export(name, keys, file.path)

    def parameter(self, file: Outline, parameter: ast.arg, keys: Keys) -> None:
        self.variable(file, file.scope(parameter), parameter.arg, keys)

    def member(self, file: Outline, cls: ast.ClassDef, keys: Keys) -> None:
        """Of all objects of a class."""
        self.variable(file, file.scope(cls), cls.name, keys)
        self.inside(Place(file, cls), keys)

    def inside(self, cls: Place, keys: Keys) -> None:
        for each in self.code.ancestry(cls, self.program):
            self.variable(*each, "self", keys)
            self.variable(*each, "cls", keys)

    def result(self, file: Outline, node: ast.AST, keys: Keys) -> None:
        function = node if isinstance(node, Function) else file.scope(node)
        if not isinstance(function, Function):
            return
        if not isinstance(cls := file.scope(function), ast.ClassDef):
            self.variable(file, cls, function.name, CALLED + keys)
            return
        words = [last_word(getattr(each, "func", each)) for each in function.decorator_list]
        fields = [key_of(x) for each in function.decorator_list for x in getattr(each, "args", ())]
        if any(word.endswith("property") for word in words):
            self.member(file, cls, (function.name, *keys))
        elif not any(word.endswith("validator") for word in words):
            self.member(file, cls, (function.name, *CALLED, *keys))
        elif last_word(getattr(node, "value", None)) != "self":
            for way in zip(fields) if fields else [()]:
                self.member(file, cls, way + keys)

    def export(self, name: str, keys: Keys, home: str | None = None) -> None:
        is_shared = home is None or self.code.is_shared(home)
        self.exports |= {(name, keys)} if is_shared else set()
        for path in self.code.having(name, self.program):
            if path == home or (self.code.is_shared(path) and not (is_shared and home)):
                continue
            if (file := self.code.outline(path)) is None:
                self._harm_in(path)
                self.export(_stem(path), HARMFUL, path) if self._is_new(path) else None
                continue
            self._imported(file, name, keys)

    def _imported(self, file: Outline, name: str, keys: Keys) -> None:
        for local, (module, member) in file.imports.items():
            if member in (name, ANY) and self.code.modules_named(file.path, module, member):
                self.variable(file, file.tree, name if member == ANY else local, keys)
            if keys == HARMFUL and name in (member, module.rpartition(".")[2]):
                is_module = name in map(_stem, self.code.modules_named(file.path, module, member))
                self.harm(file, file.tree) if is_module and self._is_new(file.tree) else None
        if f".{name}" in file.text:
            reads = (
                x
                for x in file.reads(f".{name}")
                if name.isupper() or chain_of(x)[0] in file.imports
            )
            self._read(file, [x for x in reads if not self.code.library_name(file, x)], keys)

    def _read(self, file: Outline, reads: list[ast.expr], keys: Keys) -> None:
        for read in reads:
            if self._is_old(file, read) and not _is_annotation(file, read):
                self.mark(file, read, keys)

    def _set_or_not(self, file: Outline, targets: list[ast.expr]) -> None:
        for target in targets:
            self.store(file, target, ())
            if isinstance(target, ast.Subscript):
                self.store(file, target.value, EMPTINESS)

    def _jump(self, file: Outline, jump: ast.Return | ast.Break | ast.Continue) -> None:
        kinds = Function if isinstance(jump, ast.Return) else ast.For | ast.While
        left = next((each for each in file.ancestors(jump) if isinstance(each, kinds)), file.tree)
        if isinstance(jump, ast.Return):
            self.result(file, jump, ())
        for each in statements_in(getattr(left, "body", []), deep=False):
            if isinstance(jump, ast.Break) or getattr(each, "lineno", 0) > jump.lineno:
                self.decided(file, each)

    def _definition(self, file: Outline, node: Defined) -> None:
        if not isinstance(cls := file.scope(node), ast.ClassDef):
            self.variable(file, cls, node.name, ())
            return
        self.member(file, cls, (node.name,))
        for each in node.body:  # it may be run for each object, as a validator is
            self.statement(file, each)
        if node.name == "__init__" and self.code.may_register(file, node, self.program):
            self.harm(file, node)

    def _harm_in(self, path: str) -> None:
        self.harmed.add(path)
        self.harms_program |= not self.code.is_shared(path)

    def _is_old(self, file: Outline, node: ast.AST) -> bool:
        """What only one version has is marked whole, and makes nothing that the other had."""
        return not any(each in self._apart for each in file.ancestors(node))

    def _is_new(self, *key: object) -> bool:
        if key in self._done and key[-1] != HARMFUL:
            return False
        size = len(self._seen)
        self._seen.add(key)
        return len(self._seen) > size


def _home(file: Outline, target: ast.AST, name: str) -> ast.AST:
    """The scope of a variable that is set, or whose value is changed."""
    for scope in (each for each in file.ancestors(target) if isinstance(each, Function)):
        words = (x for each in statements_in(scope.body) for x in getattr(each, "names", ()))
        is_set = any(type(getattr(x, "ctx", None)) is ast.Store for x in file.reads(name, scope))
        if (
            is_set or _is_given(scope, name)
        ) and name not in words:  # `global` and `nonlocal` have names
            return scope
    return file.tree


def _is_given(function: Function, name: str) -> bool:
    return any(getattr(each, "arg", None) == name for each in ast.walk(function.args))


def _added_options(file: Outline, target: ast.Name, value: ast.expr) -> list[str]:
    """For a merge of some new options with those that the variable holds anyway."""
    if not (isinstance(value, ast.Call) and last_word(value.func) == "merge" and value.args):
        return []
    owner = getattr(value.func, "value", None)
    first, added = value.args if len(value.args) == 2 else (owner, value.args[0])
    stores = (file.parent(x) for x in file.reads(target.id, file.scope(target)) if x is not target)
    others = {
        last_word(x.value)
        for x in stores
        if isinstance(x, ast.Assign)
        and x.targets[0].__class__ is ast.Name
        and last_word(x.targets[0]) == target.id
    }
    is_kept = isinstance(first, ast.Name) and (first.id == target.id or others == {first.id})
    is_literal = isinstance(added, ast.Call) and last_word(added.func) == "ResourceOptions"
    return (
        [x.arg or ANY for x in getattr(added, "keywords", ())]
        if is_kept and is_literal and not getattr(added, "args", ())
        else []
    )


def _is_annotation(file: Outline, node: ast.AST) -> bool:
    for parent in file.ancestors(node):
        if node in (getattr(parent, "annotation", None), getattr(parent, "returns", None)):
            return True
        node = parent
    return False


def _keys_in(given: ast.AST) -> list[str]:
    return list(map(key_of, given.keys)) if isinstance(given, ast.Dict) else [ANY]


def _stem(path: str) -> str:
    return posixpath.basename(path.removesuffix("/__init__.py").removesuffix(".py"))
