"""The edit that makes an expression differ from its older version."""

from collections.abc import Iterator

import libcst as cst

from codemods.pulumi.expressions import Edited
from codemods.pulumi.stacks import is_secret, line_of
from codemods.python.sdk.normal_form import NormalForms, parts_of
from codemods.python.tracing.frames import Traced

_MAX_DEPTH = 60
_SHOWN = 50


def edit_between(was: NormalForms, old: Traced, now: NormalForms, new: Traced) -> Edited | None:
    """The first one on the way back from the values, where the code itself is not the same."""
    pending, seen = [(old, new, _MAX_DEPTH)], set()
    while pending:
        old, new, depth = pending.pop()
        if (old, new) in seen or not depth or was.as_name(old) == now.as_name(new):
            continue
        seen.add((old, new))
        is_long = new.excerpt.endswith("...") and _are_alike(old, new)
        if old.code and new.code and old.code.split() != new.code.split() and not is_long:
            return Edited(old.excerpt, new.excerpt, new.file.path, new.file.line(new.start))
        if found := _setting(was, old, now, new):
            return found
        pairs = zip(_sources(was, old), _sources(now, new), strict=False)
        pending += [(a, b, depth - 1) for a, b in pairs][::-1]
    return None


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
    yield from parts_of(value)


def _setting(was: NormalForms, old: Traced, now: NormalForms, new: Traced) -> Edited | None:
    stacks, key = (was.tracer.stack, now.tracer.stack), now.tracer.key_read_by(new)
    values = [each.config.get(key or "") for each in stacks]
    if key is None or values[0] == values[1] or any(map(is_secret, values)):
        return None
    program = new.file.program
    source = program.project.find(stacks[1].path) if stacks[1].path else program.stacks.source
    texts = [each.text(key) or "unset" for each in stacks]
    same = next((n for n, pair in enumerate(zip(*texts, strict=False)) if pair[0] != pair[1]), 0)
    start = max(same - _SHOWN // 2, 0) if max(map(len, texts)) > _SHOWN else 0
    first, second = (f"{key}: {'...' * bool(start)}{x[start : start + _SHOWN]}" for x in texts)
    return Edited(first, second, source.path, line_of(source, "config", key)) if source else None
