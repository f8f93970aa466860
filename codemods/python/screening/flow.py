"""Where an edited value goes: through variables, containers, calls and imports.

A value is marked with the keys under which the edit lies in it, so that a new size in a config
object is not taken for a new name.
"""

import ast
from collections.abc import Iterable

from codemods.python.reading.native import MUTATORS
from codemods.python.screening.outline import Function, Outline, key_of
from codemods.python.screening.passing import Passing
from codemods.python.screening.spreading import (
    ANY,
    CALLED,
    CHANGES_ARGUMENT,
    EMPTINESS,
    HARMFUL,
    Keys,
)

MAX_STEPS = 50_000  # a large package may nest a value in ever new ways
_COPIES = ("copy", "dict", "model_copy", "model_dump", "merge")
_VIEWS = {"items": ("1",), "values": (), "keys": ()}  # where in each item a value is


class Flow(Passing):
    is_cut_off = False  # then anything may be harmed, and is compared

    def run(self) -> None:
        for _ in range(MAX_STEPS):
            if not self.pending or self.harms_program:
                return
            self._follow(*self.pending.pop())
        self.is_cut_off = self.harms_program = True

    def _follow(self, file: Outline, node: ast.AST, keys: Keys) -> None:
        if keys == HARMFUL:
            self.harm(file, node)
            return
        match parent := file.parent(node):
            case ast.keyword(name):
                call = file.parent(parent)
                slot, keys = (name, keys) if name else (keys[0] if keys else ANY, keys[1:])
                if isinstance(call, ast.Call):
                    self.argument(file, call, slot, keys)
            case ast.Call(function) if node is function:
                self._called(file, parent, keys)
            case ast.Call(args=given):
                is_placed = not any(isinstance(each, ast.Starred) for each in given)
                place = next(n for n, each in enumerate(given) if each is node)
                self.argument(file, parent, place if is_placed else ANY, keys)
            case ast.Attribute():
                self._attribute(file, parent, keys)
            case ast.Subscript(value, key) if node is value:
                self._part(file, parent, key_of(key), keys)
            case ast.Dict(names, values) if node not in names:
                label = names[next(n for n, each in enumerate(values) if each is node)]
                self.mark(file, parent, (key_of(label), *keys) if label else keys)
            case ast.Tuple(parts) if not any(isinstance(each, ast.Starred) for each in parts):
                self.mark(file, parent, (str([x is node for x in parts].index(True)), *keys))
            case ast.List() | ast.ListComp() if not isinstance(node, ast.Starred):
                self.mark(file, parent, (ANY, *keys))
            case ast.DictComp(_, value) if node is value:
                self.mark(file, parent, (ANY, *keys))
            case ast.BinOp(op=ast.BitOr()) | ast.Await():
                self.mark(file, parent, keys)
            case ast.BoolOp() | ast.IfExp():
                self._choice(file, parent, node, keys)
            case ast.Compare(ops=[ast.In() | ast.NotIn()]) if keys == EMPTINESS:
                self.mark(file, parent, ())
            case ast.UnaryOp(ast.Not()) | ast.Compare(ops=[ast.Is() | ast.IsNot()]):
                self.mark(file, parent, ()) if keys in ((), EMPTINESS) else None
            case ast.comprehension() | ast.For() | ast.AsyncFor():
                self._looped(file, parent, node, keys)
            case ast.If() | ast.While() if keys not in ((), EMPTINESS):
                pass
            case ast.Yield() | ast.YieldFrom():
                self.result(file, parent, ())
            case ast.NamedExpr(target):
                self.store(file, target, keys)
                self.mark(file, parent, keys)
            case ast.expr():
                self.computed(file, parent, keys)
            case ast.AST():
                self._statement(file, parent, node, keys)

    def _statement(self, file: Outline, parent: ast.AST, node: ast.AST, keys: Keys) -> None:
        match parent:
            case ast.Assign(targets, value) if node is value:
                for target in targets:
                    self.store(file, target, keys)
            case ast.AnnAssign(target, _, value) | ast.AugAssign(target, _, value) if node is value:
                self.store(file, target, keys)
            case ast.withitem(_, ast.expr() as target):
                self.store(file, target, ())
            case ast.Return():
                self.result(file, parent, keys)
            case ast.arguments():
                for each in ast.walk(parent):
                    if isinstance(each, ast.arg) and self._is_default(parent, each, node):
                        self.parameter(file, each, keys)
            case ast.ClassDef():
                self.member(file, parent, keys)
            case ast.If() | ast.While() | ast.Match() | ast.match_case() | ast.MatchValue():
                statements = (
                    x for x in (parent, *file.ancestors(parent)) if isinstance(x, ast.stmt)
                )
                self.decided(file, next(statements))
            case ast.FunctionDef() | ast.AsyncFunctionDef() if node is not parent.returns:
                self.statement(file, parent)

    def _is_default(self, declared: ast.arguments, each: ast.arg, node: ast.AST) -> bool:
        in_order = reversed([*declared.posonlyargs, *declared.args])
        pairs: Iterable[tuple[ast.arg, ast.AST | None]] = (
            *zip(in_order, reversed(declared.defaults), strict=False),
            *zip(declared.kwonlyargs, declared.kw_defaults, strict=True),
        )
        return (each, node) in pairs

    def _part(self, file: Outline, read: ast.AST, key: str, keys: Keys) -> None:
        if not keys or (
            keys != EMPTINESS
            and (
                ANY in (key, keys[0])
                or key == keys[0]
                or (key.isdecimal() and keys[0].isidentifier())
            )
        ):
            self.mark(file, read, keys[1:])

    def _attribute(self, file: Outline, read: ast.Attribute, keys: Keys) -> None:
        call = file.parent(read)
        found = self.code.definitions_of(read.attr, self.program) if keys else []
        methods = [each for each in found or () if isinstance(each.node, Function)]
        for method in methods:
            self.variable(method.file, method.node, "self", keys)
        if not (isinstance(call, ast.Call) and call.func is read):
            self._part(file, read, read.attr, keys)
        elif read.attr in ("get", "pop") and call.args:
            self._part(file, call, key_of(call.args[0]), keys)
        elif keys[:2] == (read.attr, *CALLED):
            self._part(file, read, read.attr, keys)
        elif read.attr in _VIEWS and keys not in ((), EMPTINESS):
            self.mark(
                file, call, (ANY, *_VIEWS[read.attr], *keys[1:])
            ) if read.attr != "keys" else None
        elif read.attr in _COPIES:
            self.mark(file, call, keys)
        elif read.attr == "apply" and call.args:
            self.callback(file, call.args[0], keys)
            self.computed(file, call, keys)
        elif read.attr in _VIEWS:
            self.mark(file, call, ())
        elif methods or not keys:
            self._part(file, read, read.attr, keys)
        elif read.attr not in MUTATORS or read.attr == "setdefault":
            self.computed(file, call, keys)

    def _called(self, file: Outline, call: ast.Call, keys: Keys) -> None:
        if keys[:1] == CHANGES_ARGUMENT:
            self.arguments_changed(file, call, keys[1:])
            return
        if not keys and self.code.is_maker(file, call, self.program):
            self.harm(file, call)
        self.mark(file, call, keys[1:] if keys[:1] == CALLED else keys)

    def _choice(
        self, file: Outline, choice: ast.BoolOp | ast.IfExp, node: ast.AST, keys: Keys
    ) -> None:
        is_test = (
            node is choice.test if isinstance(choice, ast.IfExp) else node is not choice.values[-1]
        )
        if is_test and keys in ((), EMPTINESS):
            self.decided(file, choice)
        elif not is_test or isinstance(choice, ast.BoolOp):
            self.mark(file, choice, keys)

    def _looped(
        self,
        file: Outline,
        loop: ast.comprehension | ast.For | ast.AsyncFor,
        node: ast.AST,
        keys: Keys,
    ) -> None:
        is_class = isinstance(node, ast.Name) and self.code.callees(file, node, self.program)
        keys = () if is_class else keys  # an enum gives its members
        is_whole = keys in ((), EMPTINESS)
        if node is loop.iter and (is_whole or keys[0] == ANY or keys[0].isdecimal()):
            self.store(file, loop.target, keys[1:])
        if is_whole and node is not loop.target:
            whole = file.parent(loop) if isinstance(loop, ast.comprehension) else loop
            self.decided(file, whole or loop)
