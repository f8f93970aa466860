"""The edit that makes an expression differ from its older version."""

from collections.abc import Iterator

import libcst as cst

from codemods.pulumi.expressions import Edited
from codemods.pulumi.stacks import is_secret, line_of
from codemods.python.sdk.normal_form import NormalForms, parts_of
from codemods.python.tracing.frames import Traced

_MAX_DEPTH = 60
_SHOWN = 60


def edit_between(was: NormalForms, old: Traced, now: NormalForms, new: Traced) -> Edited | None:
    """The first one on the way back from the values, where the code itself is not the same."""
    pending, seen = [(old, new, _MAX_DEPTH)], set()
    while pending:
        old, new, depth = pending.pop()
        if (old, new) in seen or not depth or was.as_name(old) == now.as_name(new):
            continue
        seen.add((old, new))
        is_long = new.excerpt.endswith("...") and _are_alike(old, new)
        words = [each.code.removeprefix("self.").split() for each in (old, new)]
        if all(words) and words[0] != words[1] and not is_long:
            return Edited(*_shown(old.code, new.code), new.file.path, new.file.line(new.start))
        if found := _setting(was, old, now, new):
            return found
        pairs = zip(_sources(was, old), _sources(now, new), strict=False)
        pending += [(a, b, depth - 1) for a, b in pairs][::-1]
    return None


def _shown(old: str, new: str) -> tuple[str, str]:
    """On one line each, and cut short around where they first differ."""
    old, new = (" ".join(each.split()) for each in (old, new))
    same = next(
        (n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b),
        min(len(old), len(new)),
    )
    start = max(same - _SHOWN // 2, 0) if max(len(old), len(new)) > _SHOWN else 0
    was, now = (
        "..." * bool(start) + x[start : start + _SHOWN] + "..." * bool(x[start + _SHOWN :])
        for x in (old, new)
    )
    return was, now


def _are_alike(old: Traced, new: Traced) -> bool:
    return type(old.node) is type(new.node) and 0 < len(parts_of(old)) == len(parts_of(new))


def _sources(forms: NormalForms, value: Traced) -> Iterator[Traced]:
    """What it stands for; then, as those may have chosen that, its own parts."""
    yield from forms.tracer.step(value) or ()
    for definition in value.definitions:
        if isinstance(definition.node, cst.For | cst.CompFor):
            yield from forms.tracer.runs_of(definition.place.at(definition.node.iter), value.frame)
        elif definition.value:
            yield from forms.tracer.runs_of(definition.value, value.frame)
    yield from forms.tracer.contents(value)
    yield from parts_of(value)


def _setting(was: NormalForms, old: Traced, now: NormalForms, new: Traced) -> Edited | None:
    stacks, key = (was.tracer.stack, now.tracer.stack), now.tracer.key_read_by(new)
    values = [each.config.get(key or "") for each in stacks]
    if key is None or values[0] == values[1] or any(map(is_secret, values)):
        return None
    program = new.file.program
    is_stacks = stacks[1].path in program.project.changed
    source = program.project.find(stacks[1].path) if is_stacks else program.stacks.source
    first, second = (f"{key}: {x}" for x in _shown(*(each.text(key) or "unset" for each in stacks)))
    return Edited(first, second, source.path, line_of(source, "config", key)) if source else None
