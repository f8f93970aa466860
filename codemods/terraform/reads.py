"""The one finder of all that reads a resource's attributes, however it gets hold of the resource.

It follows each value that holds the resource, keeping track of where in the value that lies.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

import hcl_rewrite as hcl
from codemods.terraform.deployments import deployments, is_library
from codemods.terraform.evaluator import split_at_splat_end
from codemods.terraform.instances import repetition
from codemods.terraform.module import Mention, Module, blocks_around, mentions_in
from codemods.terraform.values import Path

_MAX_DEPTH = 24  # of collections around the resource; locals may wrap each other for ever
_PASS_ON = frozenset(
    {"try", "coalesce", "coalescelist", "concat", "merge", "tomap", "sensitive", "nonsensitive"}
)
_AS_LIST = frozenset({"tolist", "values", "distinct", "reverse", "slice"})
_AS_SET = frozenset({"toset", "setunion"})
_SEE_NOTHING = frozenset({"length", "keys"})
_EMPTY = ("null", "[]", "{}", "[null]", "[{}]", "toset([])", "tomap({})", "tolist([])")
_NO_VALUE = (("lifecycle", "replace_triggered_by"), ("import", "to"))
_ONLY_ADDRESS = ("moved", "removed")


class Read(NamedTuple):
    attribute: str
    name: hcl.Node  # the code that spells it: a step with its dot, a string, or a key of a type
    module: Module
    argument: hcl.Attribute  # that it stands in
    trail: tuple[hcl.Expression | hcl.Attribute, ...]  # from the reference to what reads it
    rivals: tuple[hcl.Node, ...]  # code whose value may be read here in the resource's place


class Escape(NamedTuple):
    """The whole object goes where we can't follow it."""

    module: Module
    argument: hcl.Attribute
    code: hcl.Expression
    into: str  # for messages: "jsonencode()", "the output `bucket`"


class Reads(NamedTuple):
    named: list[Read]
    escapes: list[Escape]
    carriers: dict[hcl.Node, set[Path]]  # all code whose value holds the resource, and where


def reads_of(module: Module, resources: Iterable[hcl.Block], within: Sequence[str] = ()) -> Reads:
    """Of resources or data sources, in all local modules. `within` leads to a nested block."""
    finder = _Finder()
    nested = tuple(level for name in within for level in (_Level("map", name), _Level("set")))
    for block in resources:
        levels = (*_levels_of(module, block), *nested)
        names = block.labels if block.type == "resource" else (block.type, *block.labels)
        for mention in module.references_to(*names):
            finder.start(module, mention, len(names) - 1, levels)
        for mention in mentions_in(block, "self"):
            finder.start(module, mention, 0, nested)
    return finder.run()


def reads_through(module: Module, mention: Mention) -> Reads:
    """What is read by way of one reference to a resource."""
    finder, resource = _Finder(), module.target(mention.reference)
    finder.start(module, mention, 1, _levels_of(module, resource) if resource else ())
    return finder.run()


def steps_after(read: Read) -> Sequence[hcl.Step]:
    """Those that follow the attribute's name in the same reference."""
    return [step for step in getattr(read.trail[-1], "steps", ()) if step.start >= read.name.end]


def first_taken_by(read: Read) -> hcl.Call | None:
    """The call of `one` or `element` that is given the attribute."""
    match around := _around(read):
        case hcl.Call(name="one" | "element", arguments=(first, *_)) if first is read.trail[-1]:
            return around
    return None


def is_taken_whole(read: Read) -> bool:
    """It is no step on the way to a part, nor put into a list of one."""
    around = _around(read)
    is_listed = isinstance(around, hcl.TupleExpr) and len(around.items) == 1
    return not (steps_after(read) or is_listed or first_taken_by(read))


def ignores_order(read: Read) -> bool:
    """It goes straight into a function that makes the same of a list and of a set."""
    around = _around(read)
    return isinstance(around, hcl.Call) and around.name in ("toset", "sort", "length", "contains")


def sees_to_suffix(read: Read, suffix: str) -> bool:
    """The code around it adds that text to its end, or takes it away."""
    match _around(read):
        case hcl.Template(parts=parts):
            following = (after for part, after in pairwise(parts) if part is read.trail[-1])
            return any(isinstance(text, str) and text.startswith(suffix) for text in following)
        case hcl.Call(name="trimsuffix" | "replace", arguments=(_, removed, *_)):
            return removed.string == suffix
    return False


def _around(read: Read) -> hcl.Expression | None:
    code = read.trail[-1]
    if steps_after(read) or not isinstance(code, hcl.Expression):
        return None
    return parents_in(read.argument).get(code)


class _Level(NamedTuple):
    """A collection around the resource."""

    kind: Literal["list", "map", "set"]
    key: str | None = None  # where it lies in the map, if that is known
    beside: tuple[hcl.Node, ...] = ()  # the other elements


class _Held(NamedTuple):
    """A value that holds the resource, and how it came to."""

    module: Module
    argument: hcl.Attribute
    levels: tuple[_Level, ...]  # from the outside in; none for the resource itself
    trail: tuple[hcl.Expression | hcl.Attribute, ...] = ()
    rivals: tuple[tuple[hcl.Node, Path], ...] = ()  # each with where it would hold its own
    calls: tuple[tuple[Module, hcl.Block], ...] = ()  # through which it entered this module

    @property
    def path(self) -> Path:
        return tuple(level.key for level in self.levels)

    def inside(self, level: _Level) -> "_Held":
        return self._replace(levels=(level, *self.levels))

    def element(self, key: str | None = None) -> "_Held":
        """One level further in. Unless it is picked by its own key, its neighbours may be too."""
        level = self.levels[0]
        beside = () if key is not None and key == level.key else level.beside
        return self._replace(levels=self.levels[1:]).beside(beside)

    def beside(self, others: Iterable[hcl.Node]) -> "_Held":
        return self._replace(rivals=(*self.rivals, *((other, self.path) for other in others)))


class _Finder:
    def __init__(self) -> None:
        self._found = Reads([], [], {})
        self._reads: list[tuple[str, hcl.Node, _Held]] = []
        self._pending: list[tuple[_Held, hcl.Expression, Sequence[hcl.Step]]] = []

    def start(
        self, module: Module, mention: Mention, skipped: int, levels: tuple[_Level, ...]
    ) -> None:
        self._enter(_Held(module, mention.argument, levels), [mention], skipped)

    def run(self) -> Reads:
        seen = set()
        for held, code, steps in self._pending:
            if (place := (code, held.levels, frozenset(held.rivals), held.calls)) in seen:
                continue
            seen.add(place)
            held = held._replace(trail=(*held.trail, code))
            if len(held.levels) + len(held.calls) > _MAX_DEPTH:
                self._escape(held, code, "more collections than we follow")
            elif after := self._step(held, code, steps):
                self._found.carriers.setdefault(code, set()).add(after.path)
                self._follow(after, code)
        for key, name, held in self._reads:
            foreign = (x for x, at in held.rivals if at not in self._found.carriers.get(x, ()))
            rivals = tuple(rival for rival in foreign if rival.text not in _EMPTY)
            read = Read(key, name, held.module, held.argument, held.trail, rivals)
            self._found.named.append(read)
        return self._found

    def _enter(self, held: _Held, mentions: Iterable[Mention], skipped: int) -> None:
        """Go on at each reference to a name that holds it; the name takes `skipped` steps."""
        for argument, reference in mentions:
            if blocks_around(argument)[0].type not in _ONLY_ADDRESS:
                after = reference.steps[skipped:]
                self._pending.append((held._replace(argument=argument), reference, after))

    def _step(self, held: _Held, code: hcl.Expression, steps: Sequence[hcl.Step]) -> _Held | None:
        """Where the resource is after these steps. None if they leave it behind, or read it."""
        for at, step in enumerate(steps):
            if step.is_splat:
                inside, after = split_at_splat_end(steps[at:])
                listed = held.levels and held.levels[0].kind != "map"
                each = self._step(held.element() if listed else held, code, inside)
                return each and self._step(each.inside(_Level("list")), code, after)
            name = step.key or hcl.Node(code.document, step.start, step.end)
            picked = self._pick(held, code, step.name or _fixed_key(step.key), name)
            if picked is None:
                return None
            held = picked
        return held

    def _pick(
        self, held: _Held, code: hcl.Expression, key: str | None, name: hcl.Node
    ) -> _Held | None:
        if held.levels and held.levels[0].kind == "set" and key and not key.isdecimal():
            held = held.element()  # a nested block that there is only one of, such as `timeouts`
        if held.levels:
            is_other = None not in (key, held.levels[0].key) and key != held.levels[0].key
            return None if is_other else held.element(key)
        if key is None:
            self._escape(held, code, "an index that is computed")
        else:
            self._reads.append((key, name, held))
        return None

    def _follow(self, held: _Held, code: hcl.Expression) -> None:
        parent = parents_in(held.argument).get(code)
        others = [child for child in parent.children if child is not code] if parent else []
        match parent:
            case None:
                self._assigned(held._replace(trail=(*held.trail, held.argument)), code)
            case hcl.Access(target=target, steps=steps) if target is code:
                self._pending.append((held, parent, steps))
            case hcl.Parens() | hcl.Template() if parent.unwrapped is code.unwrapped:
                self._pending.append((held, parent, ()))
            case hcl.Conditional(condition=condition) if condition is not code:
                if held.levels and others[1].text.startswith("toset("):  # a tuple becomes a set
                    held = held.element().inside(_Level("set"))
                self._pending.append((held.beside(others[1:]), parent, ()))
            case hcl.TupleExpr():
                self._pending.append((held.inside(_Level("list", None, (*others,))), parent, ()))
            case hcl.ObjectExpr(items=pairs) if keys := [k for k, v in pairs if v is code]:
                beside = tuple(value for _, value in pairs if value is not code)
                level = _Level("map", keys[0].string, beside)
                self._pending.append((held.inside(level), parent, ()))
            case hcl.ForExpr(collection=looped) | hcl.Directive(subject=looped) if (
                looped is code and held.levels and parent.variables
            ):
                # In a set, each member is its own key.
                names = parent.variables[0 if held.levels[0].kind == "set" else -1 :]
                uses = (x for part in others for x in hcl.references(part) if x.root in names)
                inner = held.element()._replace(trail=(*held.trail, parent))
                self._enter(inner, (Mention(held.argument, use) for use in uses), 0)
            case hcl.ForExpr(value=value, key=key, groups=groups) if value is code:
                grouped = held.inside(_Level("list")) if groups else held
                self._pending.append((grouped.inside(_Level("map" if key else "list")), parent, ()))
            case hcl.Operation(operator="==" | "!=") if others[0].text in _EMPTY:
                pass
            case hcl.Call():
                self._called(held, parent, code, others)
            case _:
                self._escape(held, code, "an expression that takes it whole")

    def _called(
        self, held: _Held, call: hcl.Call, code: hcl.Expression, others: list[hcl.Expression]
    ) -> None:
        is_first, result = call.arguments[0] is code, None
        if call.expands and call.arguments[-1] is code and held.levels:
            held = held.element()
        outer = held.levels[0] if held.levels else None
        if call.name == "can" or (outer and call.name in _SEE_NOTHING):
            return
        if call.name in _PASS_ON:
            result = held.beside(others)
        elif call.name == "lookup" and is_first and others:
            picked = self._pick(
                held._replace(trail=(*held.trail, call)), call, _fixed_key(others[0]), others[0]
            )
            if picked is None:
                return
            result = picked.beside(others[1:])
        elif call.name == "lookup" and call.arguments[2:] == (code,):
            result = held.beside(others[:1])
        elif outer and call.name in _AS_SET:
            result = held.beside(others).element().inside(_Level("set"))
        elif outer and is_first and call.name in _AS_LIST:
            result = held.element().inside(_Level("list"))
        elif outer and is_first and call.name in ("one", "element"):
            result = held.element()
        elif outer and not is_first and call.name == "zipmap":
            result = held.element().inside(_Level("map"))
        elif outer and call.name == "flatten":
            while held.levels and held.levels[0].kind != "map":
                held = held.element()
            result = held.inside(_Level("list"))
        if result is None:
            self._escape(held, code, f"{call.name}()")
        else:
            self._pending.append((result, call, ()))

    def _assigned(self, held: _Held, code: hcl.Expression) -> None:
        """It is the whole value of an argument."""
        module, name = held.module, held.argument.name
        top, *_ = blocks = blocks_around(held.argument)
        holder = blocks[-1]
        if top.type == "locals":
            self._enter(held, module.references_to("local", name), 1)
        elif name == "for_each" and held.levels and (holder is top or holder.type == "dynamic"):
            iterator = "each" if holder is top else hcl.iterator_name(holder)
            key = None if held.levels[0].kind == "set" else "value"
            found = (m for each in module.versions_of(holder) for m in mentions_in(each, iterator))
            uses = (mention for mention in found if mention.argument is not held.argument)
            self._enter(held.element().inside(_Level("map", key)), uses, 0)
        elif name == "depends_on" or (holder.type, name) in _NO_VALUE:
            pass
        elif top.type == "output" and name == "value" and top.labels:
            self._returned(held, top, code)
        elif (child := module.child(top)) and name in child.variables:
            self._passed(held, top, child, code)
        else:
            self._escape(held, code, f"the argument `{name}`")

    def _returned(self, held: _Held, output: hcl.Block, code: hcl.Expression) -> None:
        module = held.module
        # Anyone may read a root's outputs from its state, and call a library.
        if not held.calls and (not module.callers or deployments(module) or is_library(module)):
            self._escape(held, code, f"the output `{output.labels[0]}`")
        outputs = held.inside(_Level("map", output.labels[0], (output,)))
        for parent, call in held.calls[-1:] or module.callers:
            levels = (*_levels_of(parent, call), *outputs.levels)
            outside = outputs._replace(module=parent, levels=levels, calls=held.calls[:-1])
            self._enter(outside, parent.references_to("module", *call.labels), 1)

    def _passed(self, held: _Held, call: hcl.Block, child: Module, code: hcl.Expression) -> None:
        name = held.argument.name
        variable = child.variables[name]
        given = (parent.argument(x, name) for parent, x in child.callers if x is not call)
        default = child.argument(variable, "default")
        others: list[hcl.Node] = [x.value for x in (*given, default) if x]
        others += [variable] * any(deployment.given(name) for deployment in deployments(child))
        inside = held.beside(others)
        inside = inside._replace(module=child, calls=(*held.calls, (held.module, call)))
        if typed := child.argument(variable, "type"):
            inside = inside._replace(argument=typed)
            inside = self._typed(inside, typed.value)
        self._enter(inside, child.references_to("var", name), 1)

    def _typed(self, held: _Held, constraint: hcl.Expression | None) -> _Held:
        """As a variable's type makes it. An object type names what it takes."""
        match constraint:
            case hcl.Call(name="optional", arguments=(inner, *default)):
                return self._typed(held.beside(default), inner)
            case hcl.Call(name="object", arguments=(hcl.ObjectExpr() as body,)) if not held.levels:
                for key, _ in body.items:
                    self._pick(held, key, key.string, key)
            case hcl.Call(name=name, arguments=(inner,)) if held.levels:
                level = held.levels[0]
                if name == "tuple" or (name == "object" and level.key is None):
                    self._escape(held, inner, "a type that lists its elements")
                part = inner.get(level.key or "") if isinstance(inner, hcl.ObjectExpr) else inner
                typed = self._typed(held._replace(levels=held.levels[1:]), part)
                return typed.inside(level._replace(kind="set") if name == "set" else level)
        return held

    def _escape(self, held: _Held, code: hcl.Expression, into: str) -> None:
        self._found.escapes.append(Escape(held.module, held.argument, code, into))


def _levels_of(module: Module, block: hcl.Block) -> tuple[_Level, ...]:
    found = repetition(module, block)
    if found is None or found.by == "enabled":
        return ()
    return (_Level("list" if found.by == "count" else "map"),)


def _fixed_key(code: hcl.Expression | None) -> str | None:
    return code.string if code else None


@lru_cache(maxsize=64)
def parents_in(argument: hcl.Attribute) -> dict[hcl.Expression, hcl.Expression]:
    return {child: part for part in argument.value.walk() for child in part.children}
