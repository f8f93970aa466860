"""Whether a value is another than it was, where parts of it can't be read."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple

import hcl_rewrite as hcl
from codemods.catalogue.holders import holders
from codemods.terraform.addresses import Every, keyless
from codemods.terraform.changes.applied import Read, parts_of
from codemods.terraform.changes.forecast import Forecast, locate
from codemods.terraform.changes.predecessors import kind_of
from codemods.terraform.lifecycle import ignores
from codemods.terraform.origins import bare
from codemods.terraform.scope import Instance
from codemods.terraform.values import (
    FAILED,
    Set,
    Unknown,
    Value,
    are_made_alike,
    elements,
    is_empty,
    is_known,
    is_same,
    text_or_none,
    unknowns_in,
    whole_form,
)

_STEERING = frozenset({"count", "for_each", "depends_on", "provider"})
_LONGEST_SHOWN = 200


class Difference(NamedTuple):
    old: Value
    new: Value
    is_sure: bool
    through: str = ""  # the argument of something else that these are values of


def difference(old: Value, new: Value, forecast: Forecast | None = None) -> Difference | None:
    """None if they are the same. A forecast lets what they read be compared, too."""
    old, new = bare(old), bare(new)
    if are_made_alike(old, new) and not (forecast and forecast.before.read(old)):
        return _surest(_behind(old, forecast)) if forecast else None
    if FAILED is old or FAILED is new:
        return Difference(old, new, False)
    if (pairs := _side_by_side(old, new)) is not None:
        found = _surest(difference(was, now, forecast) for was, now in pairs)
        is_choice = (isinstance(old, Unknown) and old.operation != "text") or (
            found and found.through
        )
        return found if is_choice or not found else Difference(old, new, found.is_sure)
    if forecast and (was := forecast.before.read(old)) and (now := forecast.after.read(new)):
        return _of_reads(old, new, was, now, forecast)
    if _spelling(old) == _spelling(new):
        return _surest(_behind(old, forecast)) if forecast else None
    reads = (forecast.before.read(old), forecast.after.read(new)) if forecast else ()
    # What is made in this configuration has an id, and nothing could have written that down before.
    is_made = any(read and read.instance.block.type == "resource" for read in reads)
    return Difference(old, new, (is_made and "" in (old, new)) or _are_apart(old, new))


def of_arguments(old: Instance, new: Instance, *globs: str) -> Difference | None:
    """The surest difference in any of their attributes, or in those named so."""
    names = dict.fromkeys([*new.block.attributes, *old.block.attributes])
    found = (
        each._replace(through=each.through or f"{new.address[-1].name}.{name}")
        for name in names
        if name not in _STEERING and _fits(name, globs or ["*"]) and not ignores(new.block, name)
        if (each := difference(old.argument(name), new.argument(name)))
    )
    return _surest(found)


def regeneration(old: Instance, new: Instance, attribute: str | None) -> Difference | None:
    """Why a random value or the like is made anew. With no attribute, why it changes at all."""
    if not (causes := _regenerated_by(new)):
        return None
    found = of_arguments(old, new, *causes, *["input"] * (attribute in (None, "input", "output")))
    if found and None in (found.old, found.new) and causes == ("*",):
        # The default may have been written out. A map has none.
        return found._replace(is_sure=isinstance(found.old or found.new, dict))
    return found


def _regenerated_by(instance: Instance) -> tuple[str, ...]:
    kind = instance.block.labels[0] if instance.block.type == "resource" else ""
    return next((x for glob, x in holders().regenerated_by.items() if fnmatchcase(kind, glob)), ())


def shown(value: Value) -> str:
    """As it might be written."""
    text = _written(value)
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}..."


def _fits(name: str, globs: Iterable[str]) -> bool:
    return any(fnmatchcase(name, glob) for glob in globs)


def _written(value: Value) -> str:
    if isinstance(value := bare(value), Unknown):
        if value.operation != "text":
            return " ".join(value.code.text.split()) if value.code else "a value that can't be read"
        texts = ((text_or_none(part), part) for part in parts_of(value))
        pieces = (f"${{{shown(part)}}}" if x is None else hcl.quote(x)[1:-1] for x, part in texts)
        return f'"{"".join(pieces)}"'
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key} = {shown(item)}' for key, item in value.items())}}}"
    if isinstance(value, list | Set):
        return hcl.list_of(map(shown, elements(value)))
    text = text_or_none(value)
    if not text:
        return "none"
    return hcl.quote(text) if isinstance(value, str) and text not in ("true", "false") else text


def _surest(found: Iterable[Difference | None]) -> Difference | None:
    return max(filter(None, found), key=lambda each: each.is_sure, default=None)


def _side_by_side(old: Value, new: Value) -> list[tuple[Value, Value]] | None:
    """The parts to compare, if the two are built alike. Any branch of a choice may be taken."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return [(old[key], new[key]) for key in old]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new) == 1:
        return [(old[0], new[0])]
    if not isinstance(old, Unknown) or not isinstance(new, Unknown):
        return None
    match (old.operation, *old.operands), (new.operation, *new.operands):
        case ("text", *_), ("text", *_):
            texts = [[x if isinstance(x, str) else None for x in parts_of(y)] for y in (old, new)]
            if texts[0] == texts[1]:
                return list(zip(parts_of(old), parts_of(new), strict=True))
        case ("if", test, *was), ("if", other, *now) if is_same(test, other):
            return list(zip(was, now, strict=True))
        case (how, dict() as was, key, *rest), (other, dict() as now, pick, *more) if (
            how == other in ("index", "lookup") and is_same([key, *rest], [pick, *more])
        ):
            return [(was[name], now[name]) for name in was if name in now]
        case (how, Unknown() as was, str(key)), (other, Unknown() as now, pick) if (
            how == other in ("index", "attribute") and key == pick
        ):
            pairs = _side_by_side(bare(was), bare(now))
            if pairs and all(isinstance(side, dict) for pair in pairs for side in pair):
                return [(_item(a, key), _item(b, key)) for a, b in pairs]
    return None


def _item(mapping: Value, key: str) -> Value:
    return mapping.get(key) if isinstance(mapping, dict) else None


def _spelling(value: Value) -> object:
    """Most lists that replace a resource are sets to the provider."""
    if isinstance(value, list | Set):
        return frozenset(map(whole_form, elements(value))) or ()
    return whole_form("" if value is None or is_empty(value) else value)


def _of_reads(
    old: Value, new: Value, was: Read, now: Read, forecast: Forecast
) -> Difference | None:
    if was.instance.block.type != "resource" or now.instance.block.type != "resource":
        return _surest(_behind(old, forecast)) if is_same(old, new) else Difference(old, new, False)
    fate = forecast.fate(was.instance.address)
    if not isinstance(fate, Instance):
        return _of_successor(old, new, was.instance, now.instance, forecast)
    if fate.address == now.instance.address:
        is_kept = was.attribute == now.attribute
        return _surest(_behind(old, forecast)) if is_kept else Difference(old, new, False)
    are_alike = fate.block.labels[0] == now.instance.block.labels[0]
    are_read = all(x.key is not Every.KEY for x in (*fate.address, *now.instance.address))
    return Difference(old, new, are_alike and (are_read or fate.block is not now.instance.block))


def _of_successor(
    old: Value, new: Value, gone: Instance, taken: Instance, forecast: Forecast
) -> Difference | None:
    """What it read is gone. That may be a rename, which is a finding of its own."""
    if gone.block.labels[0] != taken.block.labels[0]:
        return Difference(old, new, bool(_regenerated_by(gone) or _regenerated_by(taken)))
    if isinstance(locate(forecast.before, taken.address), Instance) and keyless(
        gone.address
    ) != keyless(taken.address):
        return Difference(old, new, True)
    if named := regeneration(gone, taken, "id") or of_arguments(gone, taken, "name"):
        return Difference(old, new, named.is_sure and None not in (named.old, named.new))
    return Difference(old, new, False) if of_arguments(gone, taken) else None


def _behind(old: Value, forecast: Forecast) -> Iterator[Difference]:
    """The code is the same, but it may read something that has other arguments now."""
    seen = set()
    for part in unknowns_in(old):
        if not (read := forecast.before.read(part)):
            continue
        source = read.instance
        if (source.address, read.attribute) in seen:
            continue
        seen.add((source.address, read.attribute))
        is_resource = source.block.type == "resource"
        if (is_resource and not _regenerated_by(source)) or not (today := _today(source, forecast)):
            continue
        if found := (
            regeneration(source, today, read.attribute)
            if is_resource
            else of_arguments(source, today, read.attribute, *holders().naming_inputs)
        ):
            is_part = any(piece is part for piece in parts_of(old))
            follows = is_resource or _is_labelled_anew(read, found)
            yield found._replace(is_sure=found.is_sure and is_part and follows)


def _is_labelled_anew(read: Read, found: Difference) -> bool:
    """A label ignores case and punctuation, and takes what it isn't given from its context."""
    call = read.instance
    if call.block.type != "module" or read.attribute != "id":
        return False
    was, now = ("".join(filter(str.isalnum, shown(x).lower())) for x in (found.old, found.new))
    is_given = found.through.endswith(".attributes") or None not in (found.old, found.new)
    return (
        is_given and was != now and _fits(kind_of(call.scope.module, call.block), holders().labels)
    )


def _today(old: Instance, forecast: Forecast) -> Instance | None:
    if old.block.type != "data":
        fate = forecast.fate(old.address)
        return fate if isinstance(fate, Instance) else None
    scope = forecast.after
    if calls := old.address[:-1]:
        call = forecast.fate(calls)
        inside = isinstance(call, Instance) and call.scope.inside(call.block, call.address[-1].key)
        if not isinstance(inside, type(scope)):
            return None
        scope = inside
    block = scope.module.block("data", *old.block.labels)
    bound = scope.instances_or_any(block).get(old.address[-1].key) if block else None
    return Instance(old.address, block, scope, bound) if block and bound is not None else None


def _are_apart(old: Value, new: Value) -> bool:
    """Whatever their unknown parts come to."""
    if is_known(old) and is_known(new):
        return True
    if isinstance(old, list | dict) or isinstance(new, list | dict):
        sized = [x for x in (old, new) if isinstance(x, list | dict) or x in ("", None)]
        return len(sized) == 2 and len(elements(old)) != len(elements(new))
    was, now = _letters(old), _letters(new)
    for _ in range(2):  # from either end
        while was and now and was[-1] == now[-1]:
            del was[-1], now[-1]
        if was and now and isinstance(was[-1], str) and isinstance(now[-1], str):
            return True
        was, now = was[::-1], now[::-1]
    (a, a_unread), (b, b_unread) = _measures(was), _measures(now)
    return (a < b and a_unread <= b_unread) or (b < a and b_unread <= a_unread)


def _letters(value: Value) -> list[Value]:
    texts = ((text_or_none(part), part) for part in parts_of("" if value is None else value))
    return [letter for text, part in texts for letter in ([part] if text is None else text)]


def _measures(letters: list[Value]) -> tuple[int, Counter[object]]:
    unread: Counter[object] = Counter(whole_form(x) for x in letters if not isinstance(x, str))
    return len(letters) - unread.total(), unread
