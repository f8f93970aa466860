"""Reports each call whose resources lack an alias, and writes those that they need."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from codemods.engine.findings import Declined, Finding, Fix
from codemods.gathering import grouped
from codemods.pulumi.base.allowed import how_to_allow, is_allowed
from codemods.pulumi.base.placing import at_call, causes, in_stacks
from codemods.pulumi.base.succession import Succession, UrnChange
from codemods.pulumi.base.surroundings import Surroundings
from codemods.pulumi.expressions import Edited
from codemods.pulumi.instances import Instance
from codemods.pulumi.new_code import Constant, Invocation, NewCode
from codemods.pulumi.program import Program
from codemods.pulumi.tokens import comparable_type, is_class, share_their_state, token
from codemods.renames import wording
from codemods.renames.model import Problem, Unpaired
from codemods.renames.values import names_differ
from codemods.rules.rename.alias_placement import Placed, Placement
from codemods.rules.rename.alias_spelling import as_deployed
from codemods.rules.rename.alias_writing import AliasWriter

_CAVEATS_SHOWN = 3
_OTHER_SCHEMA = "The two classes are different resources to the provider. Check the preview."


def missing_aliases(program: Program, successions: Sequence[Succession]) -> Iterator[Finding]:
    placements = list(map(Placement, successions))
    # Only a caller shows which of a library's functions takes the place of another.
    defers = program.is_library and program.has_programs
    caveats: dict[UrnChange, list[str]] = {}
    placed = []
    for placement in (each for each in placements if each.succession.moves):
        surroundings = Surroundings(placement.succession.partner)
        for move in placement.succession.moves.values():
            if not (is_allowed(program, move.old) or (defers and move.old.root != move.new.root)):
                placed.append(placement.placed(move))
                caveats[move] = list(filter(None, _caveats(placed[-1], surroundings)))
    _spare_doubts(placed, caveats)
    # What is sure in one stack only is not sure.
    unsure = {_same_in_any_run(each) for each in placed if caveats[each.move]}
    kinds = (
        (x.site.call.position, x.argument, bool(x.refusal), _same_in_any_run(x) in unsure)
        for x in placed
    )
    for moves in grouped(zip(kinds, placed, strict=True)).values():
        site = moves[0].site
        if not (
            all(x.spelled and x.spelled.is_general for x in moves)
            and program.is_checked_elsewhere(site)
        ):
            said = {wording.rests_on(x.move.rename.old, x.move.rename.new) for x in moves}
            given = dict.fromkeys(reason for each in moves for reason in caveats[each.move])
            reasons = [each for each in given if each not in said] or list(given)
            fix = _fix(program, moves, placements, reasons[:_CAVEATS_SHOWN])
            found = at_call(program, site, _message(moves), fix)
            yield found._replace(
                address=moves[0].move.new.label, concerns=causes(program, successions)
            )
    yield from () if defers else _unpaired(program, successions)


def _spare_doubts(placed: list[Placed], caveats: dict[UrnChange, list[str]]) -> None:
    """A library's call that surely needs an alias for any caller needs it for its own, too."""
    general = [x for x in placed if x.spelled and x.spelled.is_general and x.move.new.root]
    for same in grouped((each.site.call.position, each) for each in general).values():
        sure = [each.spelled.code for each in same if each.spelled and not caveats[each.move]]
        for each in same:
            if each.spelled and each.spelled.code in sure:
                caveats[each.move] = [x for x in caveats[each.move] if x != each.move.rename.caveat]


def _same_in_any_run(placed: Placed) -> object:
    return placed.site.call.position, placed.move.old.origin.position


def _caveats(placed: Placed, surroundings: Surroundings) -> Iterator[str | None]:
    move = placed.move
    if relay := placed.relay:
        lack = "doesn't hand its options on" if placed.site.takes_options else "takes no options"
        source = relay.options.get("parent")
        at = source if source and source.path == relay.call.path else relay.call
        place = f"at {at.path}:{at.line}" if placed.site.takes_options else f"in {at.path}"
        yield f"`{placed.site.type}` {lack}, so the fix changes it too, {place}."
    if options := move.new.alias_dropper:
        yield (
            f"The transformation at {options.path}:{options.line} drops the alias. Have it hand "
            "on the options that it is given."
        )
    yield move.rename.caveat
    if is_class(move.old.type) and comparable_type(move.old.type) != comparable_type(move.new.type):
        yield None if share_their_state(move.old.type, move.new.type) else _OTHER_SCHEMA
    yield from surroundings.caveats(move.new)


def _fix(
    program: Program, moves: list[Placed], placements: list[Placement], caveats: list[str]
) -> Fix:
    reason = moves[0].refusal
    try:
        if not reason:
            writer = AliasWriter(moves, placements)
            return Fix.of(writer.edits(program.editor()), *caveats)._replace(claims=writer.claims)
    except Declined as problem:
        reason = str(problem)
    return Fix.declined(f"{reason} {_to_paste(program, moves)}" if moves[0].takes_alias else reason)


def _to_paste(program: Program, moves: list[Placed]) -> str:
    """Two aliases for one type in one list would both lead to the first."""
    by_type = grouped(((x.placement, x.move.new.type), x) for x in moves).values()
    texts, is_sketch = [], False
    for placement, move, _, spelled, *_ in (each[0] for each in by_type):
        code = spelled.code if spelled else as_deployed(placement.succession, move.old, move.new)
        texts.append(program.editor().spelled(code, moves[0].site.call))
        is_sketch |= not spelled and any(map(_has_blank, code.parts.values()))
    blanks = ", with what is deployed in place of the braces" * is_sketch
    others = " Each other one of its type needs its own." * (len(by_type) < len(moves))
    needed = _as_option(program, dict.fromkeys(texts))
    return f"{moves[0].move.new.label} needs {needed}{blanks}.{others}"


def _as_option(program: Program, aliases: Iterable[str]) -> str:
    return "`{}`".format(program.dialect.setting("aliases", f"[{', '.join(aliases)}]"))


def _has_blank(part: NewCode) -> bool:
    texts = part.arguments if isinstance(part, Invocation) else (part,)
    return any(isinstance(each, Constant) and "{" in str(each.value) for each in texts)


def _message(moves: list[Placed]) -> str:
    first = min(moves, key=lambda each: each.move.new.depth if each.move.new.root else 0)
    old, new, rename = first.move.old, first.move.new, first.move.rename
    was, now = old.label, new.label
    if old.type != new.type and (old.class_name == new.class_name or new.is_component):
        was, now = (f"{x.label} of type {token(x.type) or x.type}" for x in (old, new))
    if old.above != new.above and _home(old) != _home(new):
        was, now = f"{was} {_home(old)}", f"{now} {_home(new)}"
    now += in_stacks([first.placement.succession])
    labelled = replace(
        rename, old=replace(rename.old, label=was), new=replace(rename.new, label=now)
    )
    is_renamed = names_differ(old.name, new.name) or (old.above, old.type) == (new.above, new.type)
    message = wording.rename_message(labelled, "renamed" if is_renamed else "changed")
    if old.is_on("retain_on_delete"):
        message = message.replace(
            wording.loss(rename.old), "deploying abandons it, and makes another"
        )
    if edit := _distant_cause(first):
        message += f". The cause: {edit}"
    own = [
        first.move,
        *(x.move for x in moves if x.placement is first.placement and x is not first),
    ]
    others = [x.placement.succession for x in moves if x.placement is not first.placement]
    also = wording.listed([move.old.label for move in own[1:]]) if own[1:] else ""
    if also or in_stacks(others):
        places = [f"for {also}"] * bool(also) + [in_stacks(others).strip()] * bool(
            in_stacks(others)
        )
        message += f". The same holds {', and '.join(places)}"
    if children := [x.new.label for move in own for x in move.uncovered if x not in own]:
        message += f". Its alias does not cover {', '.join(dict.fromkeys(children))}"
    return message


def _distant_cause(placed: Placed) -> Edited | None:
    """Where the name is written as it was, and the edit is not in the call either."""
    was, now, call = placed.move.old.name_argument, placed.move.new.name_argument, placed.site.call
    edit = now.edited_since(was) if was and now and was.code == now.code else None
    lines = range(call.line, call.line + call.code.count("\n") + 1)
    return None if edit and edit.path == call.path and edit.line in lines else edit


def _home(instance: Instance) -> str:
    if instance.parent:
        return f"in {instance.parent.label}"
    return "under another parent" if instance.above else "at the top level"


def _unpaired(program: Program, successions: Sequence[Succession]) -> Iterator[Finding]:
    entries = ((each, entry) for each in successions for entry in each.unpaired)
    kept = (x for x in entries if not is_allowed(program, x[0].before[x[1].old.key]))
    for same in grouped((_likeness(*each), each) for each in kept).values():
        succession, entry = same[0]
        old, new = succession.before[entry.old.key], succession.after[entry.candidates[0].key]
        reason = wording.unpaired_reason(entry, "an alias")
        if entry.problem in (Problem.TIE, Problem.ABSORBED):
            alias = as_deployed(succession, old, new, is_inside=entry.problem is Problem.ABSORBED)
            olds = [each.before[other.old.key] for each, other in same]
            reason += (
                f" That is {_as_option(program, [program.editor().spelled(alias, new.origin)])}. "
                f"If it is meant to go, {how_to_allow(program, olds)}."
            )
        message = wording.unpaired_message(entry) + in_stacks([each for each, _ in same])
        found = at_call(program, new.sites[0], message, Fix.declined(reason))
        yield found._replace(address=new.label, concerns=causes(program, successions))


def _likeness(succession: Succession, entry: Unpaired) -> object:
    """The same in each stack."""
    old = succession.before[entry.old.key]
    twins = (
        x
        for x in succession.unpaired
        if succession.before[x.old.key].origin.position == old.origin.position
    )
    return entry.problem, old.origin.position, list(twins).index(entry)
