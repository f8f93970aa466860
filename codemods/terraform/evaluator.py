"""The one evaluator of expressions. What their names mean is for a subclass to say."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from types import MappingProxyType

import hcl_rewrite as hcl
from codemods.gathering import grouped
from codemods.renames.model import Code
from codemods.terraform import functions
from codemods.terraform.unification import UNTYPED, hides_type, loosened, samples, unified, uniform
from codemods.terraform.values import (
    ANY_KEY,
    FAILED,
    List,
    Loose,
    Set,
    Unknown,
    Unreadable,
    Value,
    elements,
    entries,
    form_of,
    index,
    is_empty,
    is_known,
    number,
    text,
    text_or_none,
    truth,
)

Bindings = Mapping[str, Value]  # `each`, `count`, and the variables of `for` and `dynamic`
UNBOUND: Bindings = MappingProxyType({})

# In a plan, these are unknown as soon as any part of an operand is.
_ALL_OR_NOTHING = ("lookup", "&&", "||")
# These take operands of any type, or refuse only what we see to be wrong.
_ANY_TYPE = ("element", "flatten", "keys", "length", "one", "reverse", "values")


class Evaluator:
    """By itself it knows no names, as in a tfvars file."""

    applied = False  # as on a stack that exists, where Terraform knows what we can't read
    switches_on = False  # keep what an unknown condition may drop, to learn all possible keys
    decides = True  # False leaves each choice open, for code that must follow its later edits
    _doubts = 0  # counts the parts that may be an error, for their value or for a type we can't see

    def named(self, reference: hcl.Traversal, bound: Bindings) -> Value:
        return self.walk(Unknown("name", form=(Code(reference.root),)), reference.steps, bound)

    def declared(self, reference: hcl.Traversal) -> Value:
        """A value of the type that a name is declared with, if it is."""
        return None

    def call(self, name: str, operands: list[Value]) -> Value:
        waits = name in _ALL_OR_NOTHING and not (self.applied or is_known(operands))
        if waits or not self.decides:
            return Unknown(name, *operands)
        return functions.call(name, operands)

    def evaluate(self, expression: hcl.Expression, bound: Bindings = UNBOUND) -> Value:
        expression, doubts = expression.unwrapped, self._doubts
        value = self._evaluate(expression, bound)
        if isinstance(expression, hcl.Traversal):
            self._doubts = doubts  # what a name holds didn't fail
        if isinstance(value, Unknown) and value is not FAILED:
            value.code = value.code or expression
            self._doubts += 1
        return value

    def walk(self, value: Value, steps: Sequence[hcl.Step], bound: Bindings) -> Value:
        for at, step in enumerate(steps):
            if step.is_splat:
                inside, after = split_at_splat_end(steps[at:])
                return self.walk(self._splat(value, inside, bound), after, bound)
            key = self._decider(step.key, bound) if step.key else step.name
            value = index(value, key, "index" if step.key else "attribute")
        return value

    def _decider(self, code: hcl.Expression, bound: Bindings) -> Value:
        value = self.evaluate(code, bound)
        return value if self.decides or isinstance(code, hcl.Literal) else Unknown("open", value)

    def _evaluate(self, expression: hcl.Expression, bound: Bindings) -> Value:
        def inner(children: Iterable[hcl.Expression]) -> list[Value]:
            return [self.evaluate(child, bound) for child in children]

        match expression:
            case hcl.Literal(value=float() as value, text=digits):
                fits = Decimal(digits) == Decimal(str(value))
                return number(value) if fits else Unknown("number", digits)
            case hcl.Literal(value=value):
                return functions.joined_text(value) if isinstance(value, str) else value
            case hcl.Traversal(root=root, steps=steps) if root in bound:
                return self.walk(bound[root], steps, bound)
            case hcl.Traversal():
                return self.named(expression, bound)
            case hcl.Access(target=target, steps=steps):
                return self.walk(self.evaluate(target, bound), steps, bound)
            case hcl.Template(parts=parts):
                joined = self._template(parts, bound)
                strips = "{~" in expression.text or "~}" in expression.text
                return Unknown("stripped", joined) if strips else joined
            case hcl.TupleExpr(items=items):
                return _unless_failed(inner(items))
            case hcl.ObjectExpr(items=pairs):
                return _mapping([(key, value) for key, value in map(inner, pairs)])
            case hcl.Call(name="try" | "can", expands=False):
                return self._attempt(expression, bound)
            case hcl.Call(name="coalesce", arguments=arguments, expands=False) if self.decides:
                operands, types = self._typed(arguments, bound)
                return functions.first_set(operands, types)
            case hcl.Call(name=name, arguments=arguments, expands=expands):
                operands = inner(arguments)
                if name not in _ANY_TYPE:
                    self._doubts += any(map(_may_be_refused, arguments, operands))
                if expands and isinstance(last := operands[-1], list):
                    return self.call(name, operands[:-1] + last)
                return Unknown(f"{name}...", *operands) if expands else self.call(name, operands)
            case hcl.Operation(operator=operator, operands=sides):
                operands = inner(sides)
                self._doubts += any(isinstance(operand, Loose) for operand in operands)
                return self.call(operator, operands)
            case hcl.Conditional(condition=condition):
                decider = self._decider(condition, bound)
                return self._choice(decider, *self._typed(expression.children[1:], bound))
            case hcl.ForExpr():
                return self._loop(expression, bound)
            case hcl.Directive():
                return self._directive(expression, bound)
        raise AssertionError(expression)

    def _typed(
        self, codes: Sequence[hcl.Expression], bound: Bindings
    ) -> tuple[list[Value], list[Value]]:
        """Values that are to be given one type, and their types."""
        values, types, before = [], [], self._doubts
        for code in codes:
            doubts = self._doubts
            values.append(self.evaluate(code, bound))
            like = self._type(code, values[-1])
            types.append(None if like == [] and self._doubts > doubts else like)
        if self._doubts > before:  # if one is an error after all, it converts nothing
            types = list(map(loosened, types))
        self._doubts += any(map(hides_type, types))
        return values, types

    def _type(self, code: hcl.Expression, value: Value) -> Value:
        """The code may show what a null, an unknown or an error doesn't."""
        match code.unwrapped, value:
            case hcl.Literal(), None:
                return UNTYPED
            case hcl.Template(), _:
                return ""
            case hcl.TupleExpr(items=items), list():
                return list(map(self._type, items, value))
            case hcl.ObjectExpr(items=pairs), dict() if len(pairs) == len(value):
                parts = zip(pairs, value.items(), strict=True)
                return {key: self._type(part, item) for (_, part), (key, item) in parts}
            case hcl.Traversal() | hcl.Call(), _ if value is FAILED:
                return UNTYPED
            case hcl.Traversal() as reference, None | Unknown():
                declared = self.declared(reference)
                return value if declared is None else declared
        return None if value is FAILED else value

    def _splat(self, value: Value, steps: Sequence[hcl.Step], bound: Bindings) -> Value:
        if isinstance(value, Unknown) and value is not FAILED:
            element = Unknown("index", value, ANY_KEY, form=(*value.form, Code("[*]")))
            each = self.walk(element, steps, bound)
            return Unknown("for", value, True, None, each, form=form_of(each))
        with suppress(Unreadable):
            listed = isinstance(value, list | Set)
            items = [x for _, x in entries(value)] if listed else [value] * (value is not None)
            picked = _unless_failed([self.walk(item, steps, bound) for item in items])
            if isinstance(value, List | Set) and isinstance(picked, list):
                like = value.like if value.like is None else self.walk(value.like, steps, bound)
                self._doubts += bool(steps) and not picked and not is_known(like)
                return uniform(picked, [like, *(picked if like is FAILED else [])])
            self._doubts += value is None  # a null list is refused
            return picked
        return self._splat(Unknown("tolist", value), steps, bound)

    def _template(self, parts: Iterable[str | hcl.Expression], bound: Bindings) -> Value:
        values = (part if isinstance(part, str) else self.evaluate(part, bound) for part in parts)
        return functions.joined_text(*values)

    def _attempt(self, call: hcl.Call, bound: Bindings) -> Value:
        tried: list[Value] = []
        for argument in call.arguments:
            doubts = self._doubts
            if (value := self.evaluate(argument, bound)) is FAILED:
                continue
            sure = self._doubts == doubts and (self.applied or is_known(value))
            if sure and self.decides and not tried:
                return value if call.name == "try" else True
            tried.append(value)
        if not tried:
            return FAILED if call.name == "try" else False
        return Unknown(call.name, *tried)

    def _choice(self, condition: Value, branches: list[Value], types: list[Value]) -> Value:
        if (holds := truth(condition)) is None:
            filled = [branch for branch in branches if not is_empty(branch)]
            if self.switches_on and len(filled) == 1:
                return filled[0]
            return FAILED if condition is FAILED else Unknown("if", condition, *branches)
        with suppress(Unreadable):
            return unified(branches[not holds], types)
        return Unknown("if", condition, *branches)

    def _loop(self, loop: hcl.ForExpr, bound: Bindings) -> Value:
        def turn(inside: Bindings) -> tuple[Value, Value, Value]:
            condition = self._decider(loop.condition, inside) if loop.condition else True
            key = self.evaluate(loop.key, inside) if loop.key else None
            return condition, key, self.evaluate(loop.value, inside)

        collection = self.evaluate(loop.collection, bound)
        with suppress(Unreadable):
            in_any_order = isinstance(collection, Set) and loop.key and not loop.groups
            pairs = [(x, x) for x in elements(collection)] if in_any_order else entries(collection)
            if loop.condition and not pairs:  # Terraform tries it once all the same
                self._doubts += 1
            turns = [turn(_with(bound, loop.variables, *pair)) for pair in pairs]
            if self.switches_on or all(truth(condition) is not None for condition, _, _ in turns):
                kept = [(key, value) for test, key, value in turns if truth(test) is not False]
                if loop.groups:
                    return _grouped(kept)
                if not loop.key:
                    return _unless_failed([value for _, value in kept])
                made = _mapping(kept)
                repeats = isinstance(made, dict) and len(made) < len(kept) and not self.switches_on
                return FAILED if repeats else made
        if collection is FAILED or collection is None:
            return FAILED
        any_turn = turn(_with(bound, loop.variables, *_any_entry(collection, bound)))
        return Unknown("groups" if loop.groups else "for", collection, *any_turn)

    def _directive(self, directive: hcl.Directive, bound: Bindings) -> Value:
        subject, names = self._decider(directive.subject, bound), directive.variables
        with suppress(Unreadable):
            if names:
                turns = (_with(bound, names, *pair) for pair in entries(subject))
                return functions.joined_text(*(self._template(directive.parts, x) for x in turns))
        if not names and (holds := truth(subject)) is not None:
            return self._template(directive.parts if holds else directive.otherwise, bound)
        inside = _with(bound, names, *_any_entry(subject, bound))
        texts = (self._template(parts, inside) for parts in (directive.parts, directive.otherwise))
        return Unknown("directive", subject, *texts)


def split_at_splat_end(
    steps: Sequence[hcl.Step],
) -> tuple[Sequence[hcl.Step], Sequence[hcl.Step]]:
    """Of the steps after a splat, those for each element and those for the resulting list."""
    splat, *rest = steps
    if splat.end - splat.start > len(".*"):
        return rest, ()
    # The old `.*` takes only the steps that are written with a dot.
    bracketed = (at for at, x in enumerate(rest) if x.key and x.key.end != x.end)
    end = next(bracketed, len(rest))
    return rest[:end], rest[end:]


def _may_be_refused(argument: hcl.Expression, value: Value) -> bool:
    """A function may refuse a null, or an empty collection, for its type."""
    if is_empty(value):
        return not all(like is UNTYPED or type(like) is str for like in samples(value))
    return not isinstance(argument, hcl.Literal) and hides_type(value)


def _unless_failed(items: list[Value]) -> Value:
    return FAILED if any(item is FAILED for item in items) else items


def _mapping(pairs: list[tuple[Value, Value]]) -> Value:
    parts = [part for pair in pairs for part in pair]
    if _unless_failed(parts) is FAILED:
        return FAILED
    if any(text_or_none(key) is None for key, _ in pairs):
        return Unknown("map", *parts)
    return {text(key): value for key, value in pairs}


def _grouped(pairs: list[tuple[Value, Value]]) -> Value:
    groups = grouped((text(key), value) for key, value in pairs)
    return _mapping([(key, _unless_failed(values)) for key, values in groups.items()])


def _with(bound: Bindings, names: tuple[str, ...], key: Value, value: Value) -> Bindings:
    return {**bound, **dict(zip(names[::-1], (value, key), strict=False))}


def _any_entry(collection: Value, bound: Bindings) -> tuple[Value, Value]:
    """Named by depth, so that renaming a loop's variable changes nothing."""
    key = Unknown("key", collection, form=(Code(f"key{len(bound)}"),))
    return key, Unknown("index", collection, ANY_KEY, form=(Code(f"value{len(bound)}"),))
