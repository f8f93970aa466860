"""Notes on what a comparison could not settle."""

from collections.abc import Iterator

from codemods.engine.findings import Note
from codemods.gathering import grouped
from codemods.pulumi.base.allowed import is_allowed
from codemods.pulumi.expressions import Edited
from codemods.pulumi.instances import Instance
from codemods.pulumi.program import Program
from codemods.renames.wording import listed, unpaired_message

_ADVICE = "`stackmend verify` runs the program, and can tell"


def notes_on(program: Program) -> Iterator[Note]:
    successions = program.successions()
    yield from program.notes
    for succession in successions:
        for limit in succession.inventories[1].limits:
            yield Note(f"{limit}, so what it makes was not compared. {_ADVICE}.")
        for call in succession.unfollowed[:1]:
            place = f"`{call.excerpt}` at {call.path}:{call.line}"
            yield Note(f"{place} has changed, and what it makes can't be followed. {_ADVICE}.")
        if crowd := [each.label for each in succession.uncompared]:
            yield Note(
                f"So much changed that a rename of {listed(crowd)} may be missed. {_ADVICE}."
            )
    if program.is_library and program.has_programs:
        return  # what it leaves open is settled in each of them
    guesses = ((each.before[x.old.key], x) for each in successions for x in each.guesses)
    for (old, guess), *_ in grouped((each[0].origin.position, each) for each in guesses).values():
        if not is_allowed(program, old):
            yield Note(f"{unpaired_message(guess)}. If it was renamed, give it an alias.")
    doubts = (pair for each in successions for pair in each.doubts.items())
    pairs = (
        (old, news[0]) for old, news in doubts if not (old.is_read_only or is_allowed(program, old))
    )
    for alike in grouped((_place_of_cause(*pair), pair) for pair in pairs).values():
        labels = list(dict.fromkeys(old.label for old, _ in alike))
        doubt = f"If it is not, deploying deletes {listed(labels)}"
        yield Note(f"{_cause(*alike[0])} may be the same as before. {doubt}. {_ADVICE}.")


def _place_of_cause(old: Instance, new: Instance) -> object:
    """One edit gets one note, whatever each item of a loop was before it."""
    edit = _edit(old, new)
    return (edit.path, edit.line, edit.now) if edit else _cause(old, new)


def _cause(old: Instance, new: Instance) -> str:
    if len(new.options.given.get("aliases", ())) and _aliases(old) != _aliases(new):
        return f"An alias of {new.label} can't be read in full. What it names"
    if edit := _edit(old, new):
        return f"{edit}. What that gives"
    return f"The URN at {new.origin.path}:{new.origin.line} can't be read in full. It"


def _aliases(instance: Instance) -> list[str]:
    return [each.code for each in instance.options.given.get("aliases", ())]


def _edit(old: Instance, new: Instance) -> Edited | None:
    pairs = (
        (old.name_argument, new.name_argument),
        (old.options.get("parent"), new.options.get("parent")),
    )
    return next(filter(None, (now.edited_since(was) for was, now in pairs if was and now)), None)
