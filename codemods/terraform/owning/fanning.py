"""Gives a new resource an instance for each turn of some loops, in each instance of its owner."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.engine.findings import Declined
from codemods.terraform.evaluator import Evaluator
from codemods.terraform.extraction.code import bare, branch, read, roots, steppable
from codemods.terraform.extraction.conditions import Condition, as_code, both, choose
from codemods.terraform.extraction.extract import plan_caveat
from codemods.terraform.extraction.presence import Term, is_switch
from codemods.terraform.extraction.repeats import owner_exists, repeat_like
from codemods.terraform.instances import repetition
from codemods.terraform.module import Module
from codemods.terraform.names import names_in, unused
from codemods.terraform.origins import sensitive_input
from codemods.terraform.planning import late_value, late_variable
from codemods.terraform.values import text_or_none
from hcl_rewrite.new_code import keyword

Swaps = Mapping[tuple[str, ...], str]  # new code for the references that start with these names

_LINE = 90
_INDEX = ("count", "index")


class Loop(NamedTuple):
    variables: tuple[str, ...]
    collection: str
    is_of_text: bool = False  # its items can be keys as they are

    @property
    def opening(self) -> str:
        return f"for {', '.join(self.variables)} {keyword('in', branch(self.collection))} :"


class Fan(NamedTuple):
    argument: hcl.NewAttribute | None  # `count` or `for_each`
    swaps: tuple[Swaps, ...]
    caveat: str | None

    def code(self, old: str) -> str:
        """What code of the owner's, or of a loop's, is in the new resource."""
        for each in self.swaps:
            old = swapped(read(old), each)
        return old

    def block(self, old: hcl.Block) -> str:
        text = old.text
        for each in self.swaps:
            text = swapped(hcl.parse(f"{text}\n").blocks()[0], each)
        return text


def fan_out(
    module: Module,
    owner: hcl.Block,
    loops: Sequence[Loop],
    exists: Condition,
    key: Sequence[str],
    body: Sequence[str],
) -> Fan:
    """`key` is the code that tells the turns apart, and `body` all that the new resource reads."""
    own = repetition(module, owner)
    if own and own.by == "enabled":
        raise Declined("The resource has `enabled`. Write the new ones by hand.")
    if not loops:
        repeat = repeat_like(module, owner, exists)
        first: Swaps = {_INDEX: repeat.key} if own and own.by == "count" and repeat.key else {}
        return Fan(repeat.argument, (first,), plan_caveat(module, owner, repeat))
    written = " ".join(loops[-1].collection.split())
    outer, inside = _own_loop(module, owner, {x for loop in loops for x in loop.variables})

    def within(code: str) -> str:
        return swapped(read(code), inside)

    loops = [*outer, *(x._replace(collection=within(x.collection)) for x in loops)]
    variables = [name for loop in loops for name in loop.variables]
    used = [x for x in variables if any(x in roots(within(code)) for code in body)]
    tests = [within(term) for term in exists]
    guard = tuple(term for term in tests if roots(term).isdisjoint(variables))
    kept = tuple(term for term in tests if term not in guard)
    parts = [*(loop.variables[0] for loop in outer), *map(within, key)]
    as_key: Swaps = {}
    if len(parts) == 1 and parts[0] in used[:-1]:
        as_key, used = {(parts[0],): "each.key"}, [x for x in used if x != parts[0]]
    if len(loops) == 1 and loops[0].is_of_text and not kept:
        code, nothing, used = _as_set(loops[0].collection), "toset([])", variables
    else:
        code, nothing = _as_map(loops, parts, used, kept), "{}"
    code = choose(both(owner_exists(module, owner), guard), code, nothing)
    last: Swaps = {(name,): "each.value" + f".{name}" * (len(used) > 1) for name in used}
    return Fan(
        hcl.NewAttribute("for_each", code),
        (inside, {**as_key, **last}),
        _caveat(module, owner, code, written),
    )


def swapped(code: hcl.Expression | hcl.Block, swaps: Swaps) -> str:
    edits = []
    for reference in hcl.references(code):
        start = next((x for x in swaps if reference.names[: len(x)] == x), None)
        if start:
            is_whole = len(reference.steps) < len(start)
            new = swaps[start] if is_whole else steppable(swaps[start])
            edits += hcl.replace(reference.prefix(len(start) - 1), new)
    return code.text_with(edits)


def in_string(code: str) -> str:
    """The text that gives its value between quotes."""
    expression = read(code).unwrapped
    if (text := text_or_none(Evaluator().evaluate(expression))) is not None:
        return hcl.quote(text)[1:-1]
    if isinstance(expression, hcl.Template) and not expression.heredoc:
        return expression.text[1:-1]
    return f"${{{bare(expression)}}}"


def _own_loop(module: Module, owner: hcl.Block, taken: set[str]) -> tuple[list[Loop], Swaps]:
    taken = taken | names_in([owner])
    key, value, index = (unused(name, taken) for name in ("key", "value", "index"))
    match repetition(module, owner):
        case "for_each", code:
            swaps: Swaps = {("each", "key"): key, ("each", "value"): value}
            return [Loop((key, value), bare(code))], swaps
        case "count", code if is_switch(code) is None:
            return [Loop((index,), f"range({bare(code)})")], {_INDEX: index}
    return [], {_INDEX: "0"}


def _as_set(collection: str) -> str:
    is_set = isinstance(call := read(collection).unwrapped, hcl.Call) and call.name == "toset"
    return collection if is_set else f"toset({collection})"


def _as_map(loops: Sequence[Loop], key: Sequence[str], used: Sequence[str], kept: Condition) -> str:
    *around, last = (
        x._replace(collection=_as_set(x.collection)) if x.is_of_text else x for x in loops
    )
    name = (
        branch(bare(read(key[0]))) if len(key) == 1 else '"' + "/".join(map(in_string, key)) + '"'
    )
    value = used[0] if len(used) == 1 else "{ " + ", ".join(f"{x} = {x}" for x in used) + " }"
    only = f" {keyword('if', branch(as_code(kept)))}" if kept else ""
    turn = f"{name} => {value}{only}"
    is_short = not around and len(last.opening + turn) < _LINE and "\n" not in last.opening
    code = f"{{ {last.opening} {turn} }}" if is_short else f"{{\n{last.opening}\n{turn}\n}}"
    for loop in reversed(around):
        code = f"[\n{loop.opening} {code}\n]"
    return f"merge({f'flatten({code})' if around[1:] else code}...)" if around else code


def _caveat(module: Module, owner: hcl.Block, for_each: str, collection: str) -> str | None:
    value = Term(read(_keys_of(read(for_each))), module).value
    needs = "The new resource needs a `for_each` that depends on"
    if secret := sensitive_input(value):
        return f"{needs} `{secret}`, which is sensitive. Wrap it in `nonsensitive`."
    if late_value(module, owner, value) or late_variable(module, owner, value):
        return f"{needs} `{collection}`, and a plan fails where that is known only at apply."
    return None


def _keys_of(for_each: hcl.Expression) -> str:
    """Code that needs just what the keys do."""
    maps = (x for x in for_each.walk() if isinstance(x, hcl.ForExpr) and x.key and not x.groups)
    last = max(maps, key=lambda each: each.end, default=None)
    is_ours = last and not for_each.text.startswith("toset(")
    return for_each.text_with(hcl.replace(last.value, "true") if last and is_ours else [])
