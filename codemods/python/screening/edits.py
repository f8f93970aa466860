"""The smallest pieces in which two versions of a file differ."""

import ast
from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher
from typing import Any

from codemods.gathering import grouped
from codemods.python.screening.outline import Defined, Outline, bodies_of, imported_by

_NOT_RUN = ("annotation", "returns", "type_comment", "ctx", "kind")


class Edits:
    """A node may be a statement, an expression, a parameter or an imported name."""

    def __init__(self, old: Outline, new: Outline) -> None:
        self.old, self.new = old, new
        self._lines = old.text.split("\n"), new.text.split("\n")
        self.removed: list[ast.AST] = []  # of the old tree
        self.added: list[ast.AST] = []
        self.replaced: list[tuple[ast.AST, ast.AST]] = []
        self._statements(old.tree.body, new.tree.body)

    @property
    def hands_over_a_value(self) -> bool:
        """A value that leaves one call and turns up in another may be a swap of names."""
        given = [(a, b) for a, b in self.replaced if not isinstance(getattr(b, "value", 0), bool)]
        was, now = ({ast.dump(pair[side]) for pair in given} for side in (0, 1))
        return bool(was & now)

    def _statements(self, olds: Sequence[Any], news: Sequence[Any]) -> None:
        olds, news = ([x for x in side if not _is_comment(x)] for side in (olds, news))
        was, now = ([self._text(x, n) for x in side] for n, side in enumerate((olds, news)))
        for kind, a, b, c, d in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
            if kind != "equal":
                self._in_order(olds[a:b], news[c:d])

    def _in_order(self, olds: Sequence[ast.AST], news: Sequence[ast.AST]) -> None:
        matcher = SequenceMatcher(None, [*map(_head, olds)], [*map(_head, news)], autojunk=False)
        for kind, a, b, c, d in matcher.get_opcodes():
            if kind == "equal":
                for old, new in zip(olds[a:b], news[c:d], strict=True):
                    self._nodes(old, new)
            else:
                self.removed += olds[a:b]
                self.added += news[c:d]

    def _text(self, node: ast.AST, side: int) -> str:
        """Far quicker to compare than its tree."""
        if not isinstance(node, ast.stmt) or node.lineno == node.end_lineno:
            return ast.dump(node)
        first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
        return "\n".join(self._lines[side][first - 1 : node.end_lineno])

    def _nodes(self, old: ast.AST, new: ast.AST) -> None:
        match old, new:
            case ast.arguments() as was, ast.arguments() as now:
                self._parameters(was, now)
            case ast.Dict() as was, ast.Dict() as now if was.keys and now.keys:
                olds, news = _entries(was), _entries(now)
                self._by_key(olds, news)
                self.replaced += [(old, new)] * (_order(olds, news) != _order(news, olds))
            case (ast.Import() | ast.ImportFrom() as was, ast.Import() | ast.ImportFrom() as now):
                kept = {*imported_by(was)} & {*imported_by(now)}
                self.removed += [was] * bool({*imported_by(was)} - kept)
                self.added += [now] * bool({*imported_by(now)} - kept)
            case ast.AnnAssign(annotation=before), ast.AnnAssign(annotation=after) if ast.dump(
                before
            ) != ast.dump(after):
                self.replaced.append((old, new))  # a model converts a value to its field's type
            case _ if type(old) is type(new) and _shape(old) == _shape(new):
                self._fields(old, new)
            case _:
                self.replaced.append((old, new))

    def _fields(self, old: ast.AST, new: ast.AST) -> None:
        for (name, was), (_, now) in zip(ast.iter_fields(old), ast.iter_fields(new), strict=True):
            if name in bodies_of(old):
                self._statements(was, now)
            elif name == "keywords":
                self._by_key(*([(x.arg, x.value) for x in side] for side in (was, now)))
            elif name not in _NOT_RUN:
                pairs = zip(was, now, strict=True) if isinstance(was, list) else [(was, now)]
                for a, b in pairs:
                    if isinstance(a, ast.AST):
                        self._nodes(a, b)
        if (
            isinstance(old, ast.ClassDef)
            and isinstance(new, ast.ClassDef)
            and _is_reordered(old, new)
        ):
            self.replaced.append((old, new))

    def _by_key(self, olds: list[tuple[Any, ast.expr]], news: list[tuple[Any, ast.expr]]) -> None:
        was, now = grouped(olds), grouped(news)
        for key in was | now:
            left, right = was.get(key, []), now.get(key, [])
            for old, new in zip(left, right, strict=False):
                self._nodes(old, new)
            self.removed += left[len(right) :]
            self.added += right[len(left) :]

    def _parameters(self, old: ast.arguments, new: ast.arguments) -> None:
        was, now = _defaults(old), _defaults(new)
        places = ([x.arg for x in (*each.posonlyargs, *each.args)] for each in (old, new))
        moved = {name for a, b in zip(*places, strict=False) if a != b for name in (a, b)}
        for name, (parameter, default) in now.items():
            is_edited = name in was and was[name][1] != default
            hides = name not in was and self.old.reads(name, self.old.parent(old))
            if name in moved or is_edited or hides:
                self.replaced.append((old, parameter))
        if new.kwarg and was.keys() != now.keys():  # it gets what no parameter takes
            self.replaced.append((old, new.kwarg))


def _is_comment(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _head(node: ast.AST) -> Hashable:
    """What makes two statements versions of one."""
    kind = type(node).__name__
    match node:
        case ast.Assign([target, *_]) | ast.AnnAssign(target) | ast.AugAssign(target):
            return kind, ast.dump(target)
        case ast.Expr(ast.Call(function, args)):
            return (
                kind,
                ast.dump(function),
                *(ast.dump(x) for x in args[:1] if not isinstance(x, ast.Dict)),
            )
        case ast.If(test):
            return kind, ast.dump(test)
    return kind, node.name if isinstance(node, Defined) else getattr(node, "module", None)


def _shape(node: ast.AST) -> Hashable:
    """All of it but what is compared part by part."""
    apart = (*_NOT_RUN, "keywords", *bodies_of(node))
    return tuple(_form(value) for name, value in ast.iter_fields(node) if name not in apart)


def _form(value: object) -> Hashable:
    if isinstance(value, list):
        return tuple(map(_form, value))
    is_part = isinstance(value, ast.AST) and bool(value._fields)
    return (
        "part" if is_part else type(value).__name__ if isinstance(value, ast.AST) else repr(value)
    )


def _entries(listing: ast.Dict) -> list[tuple[str | None, ast.expr]]:
    return [
        (ast.dump(key) if key else None, x)
        for key, x in zip(listing.keys, listing.values, strict=True)
    ]


def _order(
    ours: list[tuple[str | None, ast.expr]], theirs: list[tuple[str | None, ast.expr]]
) -> list[str | None]:
    """Of the keys that both have."""
    shared = dict(theirs)
    return [key for key, _ in ours if key in shared]


def _defaults(declared: ast.arguments) -> dict[str, tuple[ast.arg, str]]:
    in_order = [*declared.posonlyargs, *declared.args]
    values = [None] * (len(in_order) - len(declared.defaults)) + [*declared.defaults]
    pairs = zip((*in_order, *declared.kwonlyargs), (*values, *declared.kw_defaults), strict=True)
    return {each.arg: (each, ast.dump(value) if value else "") for each, value in pairs}


def _is_reordered(old: ast.ClassDef, new: ast.ClassDef) -> bool:
    """Of a class whose fields can be given by position."""
    was, now = ([_head(x) for x in each.body if type(x) is ast.AnnAssign] for each in (old, new))
    is_positional = new.decorator_list or any("Tuple" in ast.dump(base) for base in new.bases)
    return bool(is_positional) and any(a != b for a, b in zip(was, now, strict=False))
