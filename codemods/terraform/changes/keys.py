"""What the keys of a `for_each` are made of, where they can't be read."""

from collections.abc import Iterator
from itertools import islice, product

import hcl_rewrite as hcl
from codemods.renames.model import Code, Form, Ref
from codemods.terraform import functions
from codemods.terraform.data_files import DECODERS
from codemods.terraform.module import Module
from codemods.terraform.origins import bare, declared_type
from codemods.terraform.scope import Scope
from codemods.terraform.values import (
    ANY_KEY,
    FAILED,
    Handle,
    Input,
    Unknown,
    Value,
    elements,
    fixed,
    form_of,
    index,
    input_read,
    is_empty,
    picked_from,
)

# Each gives some of what its operands hold, under the same keys.
_PASSING = frozenset(
    {
        "coalesce",
        "coalescelist",
        "compact",
        "concat",
        "distinct",
        "flatten",
        "merge",
        "nonsensitive",
        "reverse",
        "setunion",
        "sort",
        "tolist",
        "tomap",
        "try",
    }
)
_GIVING_LISTS = frozenset(
    {"compact", "concat", "distinct", "flatten", "keys", "sort", "tolist", "values"}
)
_PICKS = ("index", "attribute", "lookup")
_MAX_WAYS = 2_000


def are_made_otherwise(old: Scope, was: hcl.Block, new: Scope, now: hcl.Block) -> bool | None:
    """Whether one way to make a key is gone and another has come. None if there are too many."""
    before, after = _Ways(old, new.module).of(was), _Ways(new, old.module).of(now)
    if before != after and max(len(before), len(after)) >= _MAX_WAYS:
        return None
    return not ({*before} <= {*after} or {*after} <= {*before})


class _Ways:
    def __init__(self, scope: Scope, other: Module) -> None:
        self._scope = scope
        self._other = other
        self._open: set[hcl.Block] = set()

    def of(self, block: hcl.Block) -> list[Form]:
        keys = islice(self._keys(self._scope.repeated_by(block)), _MAX_WAYS)
        return [tuple(map(self._comparable, form_of(key))) for key in keys]

    def _comparable(self, part: str | Code | Ref) -> str | Code | Ref:
        """A name that only one version has may be a new name for the same thing."""
        if isinstance(part, Code) and part.text.startswith("var."):  # as a deployment sets it
            part = Ref(part.text.split()[0])
        if not isinstance(part, Ref):
            return part
        first, *labels = part.key.split(".")
        header = {"var": ["variable"], "data": ["data"], "module": ["module"]}
        is_shared = (
            labels[0] in self._other.locals
            if first == "local"
            else self._other.block(*header.get(first, ["resource", first]), *labels)
        )
        return Ref(part.key if is_shared else "", part.attribute)

    def _is_only_ours(self, variable: hcl.Block) -> bool:
        """No caller sets a new variable yet, so its default counts."""
        name = variable.labels[0]
        return (
            self._scope.module.variables.get(name) is variable and name not in self._other.variables
        )

    def _keys(self, collection: Value) -> Iterator[Value]:
        """To `for_each`, the members of a set are its keys."""
        for each in self._parts(collection):
            match each:
                case dict():
                    yield from each
                case Unknown(operation="for" | "groups", operands=(_, _, key, item)):
                    yield from self._values(item if key is None else key)
                case Unknown(operation="map", operands=parts):
                    yield from (key for part in parts[::2] for key in self._values(part))
                case Unknown(operation="keys", operands=(inner,)):
                    yield from self._keys(inner)
                case Unknown(operation="zipmap", operands=(keys, _)):
                    yield from self._elements(keys)
                case Unknown(operation="values"):
                    yield from self._elements(each)
                case Unknown(operation="toset", operands=(inner,)):
                    yield from self._elements(inner)
                    # With no type, it may have been a set already, and used as it was.
                    untyped = (
                        x for x in self._parts(inner) if input_read(x) and not _declared_as(x)
                    )
                    yield from (Unknown("key", part) for part in untyped)
                case Unknown() if _declared_as(each) in ("set", "list"):
                    yield index(each, ANY_KEY)
                case Unknown():
                    yield Unknown("key", each)
                case _:
                    yield from (key for item in elements(each) for key in self._values(item))

    def _elements(self, collection: Value) -> Iterator[Value]:
        for each in self._parts(collection):
            match each:
                case Unknown(operation="for", operands=(*_, item)):
                    # After `flatten`, what a loop inside gives is an element itself.
                    is_loop = isinstance(inner := bare(item), Unknown) and inner.operation == "for"
                    yield from self._elements(item) if is_loop else self._values(item)
                case Unknown(operation="keys", operands=(inner,)):
                    yield from self._keys(inner)
                case Unknown(operation="values" | "toset", operands=(inner,)):
                    yield from self._elements(inner)
                case Unknown():
                    yield index(each, ANY_KEY)
                case _:
                    yield from (value for item in elements(each) for value in self._values(item))

    def _parts(self, value: Value) -> Iterator[Value]:
        """The collections that it takes its contents from."""
        match value := bare(value):
            case Handle(block=block) if block and block not in self._open:
                self._open.add(block)
                over = self._scope.repeated_by(block) if "for_each" in block.attributes else None
                keys = [value] if over is None else [*self._keys(over)]
                yield Unknown("map", *(x for key in keys for x in (key, value)))
                self._open.remove(block)
            case Input(variable=variable) if self._is_only_ours(variable):
                yield from (value, self._scope.default(variable.labels[0]))
            case Unknown(operation=name) if name in DECODERS:
                yield Unknown(name)  # what it says may differ, which is no other way to make a key
            case Unknown(operation="fileset", operands=(_, pattern)):
                yield Unknown("fileset", pattern)  # its names don't have the folder in them
            case Unknown(operation="if", operands=(_, *branches)):
                yield from (part for branch in branches for part in self._parts(branch))
            case Unknown(
                operation="setsubtract" | "setintersection" | "slice", operands=(first, *_)
            ):
                yield from self._parts(first)
            case Unknown(operation="merge..." | "concat...", operands=(*first, last)):
                inner = (*first, *self._elements(last))
                yield from (part for each in inner for part in self._parts(each))
            case Unknown(operation="flatten", operands=(list() as inner,)):
                yield from (part for each in inner for part in self._parts(each))
            case Unknown(operation=name, operands=operands) if name in _PASSING:
                yield from (part for each in operands for part in self._parts(each))
            case Unknown(operation=name) if name in _PICKS:
                for each in self._values(value):
                    is_pick = isinstance(each, Unknown) and each.operation in _PICKS
                    yield from [each] if is_pick else self._parts(each)
            case _ if value is not None and value is not FAILED and not is_empty(value):
                yield value

    def _values(self, value: Value) -> Iterator[Value]:
        """With each variable of a loop replaced by what it may stand for."""
        match value := bare(value):
            case Unknown(operation="key", operands=(collection,)):
                yield from [fixed("index")] if _is_list(collection) else self._keys(collection)
            case Unknown(operation="index", operands=(collection, key)) if key is ANY_KEY:
                yield from self._elements(collection)
            case Unknown(operation=name, operands=(target, str(key), *_)) if name in _PICKS:
                for whole in self._values(target):
                    yield from self._picked(whole, key)
            case Unknown(operation="for" | "groups" | "map" | "merge" | "merge...") | dict():
                yield _unfiltered(value)  # it is looked into when something is taken from it
            case Unknown(operation=name) if name in DECODERS:
                yield Unknown(name)
            case Unknown(operation="tostring" | "nonsensitive", operands=(inner,)):
                yield from self._values(inner)
            case Unknown(operation="if", operands=(_, *branches)):
                yield from (each for branch in branches for each in self._values(branch))
            case Unknown(operation=name, operands=operands) if operands and name != "fixed":
                choices = [list(islice(self._values(x), _MAX_WAYS)) for x in operands]
                for chosen in islice(product(*choices), _MAX_WAYS):
                    yield (
                        functions.joined_text(*chosen) if name == "text" else Unknown(name, *chosen)
                    )
            case _:
                yield value

    def _picked(self, whole: Value, key: str) -> Iterator[Value]:
        """What the code writes out under a key, or else that key of all that can't be read."""
        is_merged = isinstance(whole, Unknown) and whole.operation.startswith("merge")
        parts = list(map(_as_layer, self._parts(whole))) if is_merged else [whole]
        written = [part[key] for part in parts if isinstance(part, dict) and key in part]
        yield from (each for value in written for each in self._values(value))
        picked = (index(part, key, "attribute") for part in parts if not written)
        yield from (each for each in picked if each is not FAILED)


def _unfiltered(value: Value) -> Value:
    match bare(value):
        case Unknown(operation="for", operands=(over, test, key, item)) if test is not True:
            return Unknown("for", over, True, key, item)
    return value


def _as_layer(part: Value) -> Value:
    """It makes no difference where in a data file a layer of defaults is."""
    source, _ = picked_from(part)
    return source if isinstance(source, Unknown) and source.operation in DECODERS else part


def _declared_as(collection: Value) -> str | None:
    kind = declared_type(collection)
    return kind.name if isinstance(kind, hcl.Call) else None


def _is_list(collection: Value) -> bool:
    match collection := bare(collection):
        case Unknown(operation="for", operands=(_, _, key, _)):
            return key is None
        case Unknown(operation=name):
            return name in _GIVING_LISTS or _declared_as(collection) == "list"
    return isinstance(collection, list)
