"""The edit that makes an expression differ from its older version."""

from codemods.pulumi.expressions import Edited
from codemods.pulumi.stacks import is_secret, line_of
from codemods.tracing.forms import BaseForms
from codemods.tracing.frames import T

_MAX_DEPTH = 60
_SHOWN = 60


def edit_between(was: BaseForms[T], old: T, now: BaseForms[T], new: T) -> Edited | None:
    """The first one on the way back from the values, where the code itself is not the same."""
    pending, seen = [(old, new, _MAX_DEPTH)], set()
    own = f"{now.tracer.grammar.own}."
    while pending:
        old, new, depth = pending.pop()
        if (old, new) in seen or not depth or was.as_name(old) == now.as_name(new):
            continue
        seen.add((old, new))
        is_long = new.excerpt.endswith("...") and _are_alike(now, old, new)
        words = [each.code.removeprefix(own).split() for each in (old, new)]
        is_edited = words[0] != words[1] and new.file.path in new.file.program.project.changed
        if all(words) and is_edited and not is_long:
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


def _are_alike(forms: BaseForms[T], old: T, new: T) -> bool:
    kinds = [getattr(each.node, "kind", type(each.node)) for each in (old, new)]
    was, now = (len(forms.tracer.grammar.parts_of(each)) for each in (old, new))
    return kinds[0] == kinds[1] and 0 < was == now


def _sources(forms: BaseForms[T], value: T) -> list[T]:
    """What it stands for; then, as those may have chosen that, its own parts."""
    tracer = forms.tracer
    return [*(tracer.step(value) or ()), *forms.sources(value), *tracer.grammar.parts_of(value)]


def _setting(was: BaseForms[T], old: T, now: BaseForms[T], new: T) -> Edited | None:
    stacks, key = (was.tracer.stack, now.tracer.stack), now.tracer.key_read_by(new)
    values = [each.config.get(key or "") for each in stacks]
    if key is None or values[0] == values[1] or any(map(is_secret, values)):
        return None
    program = new.file.program
    is_stacks = stacks[1].path in program.project.changed
    source = program.project.find(stacks[1].path) if is_stacks else program.stacks.source
    first, second = (f"{key}: {x}" for x in _shown(*(each.text(key) or "unset" for each in stacks)))
    return Edited(first, second, source.path, line_of(source, "config", key)) if source else None
