"""From a site to its fix, for the operations on arguments."""

from collections.abc import Sequence

from codemods.catalogue.shapes import Kind
from codemods.catalogue.upgrades import cures
from codemods.engine.findings import Declined, Fix
from codemods.gathering import grouped
from codemods.pulumi import new_code as new
from codemods.pulumi.dialect import Dialect
from codemods.pulumi.editing import Editor
from codemods.pulumi.expressions import UNREAD, Expression, May
from codemods.pulumi.new_code import NULL, Condition, Constant, NewCode, Verbatim
from codemods.pulumi.resources import Read, listed_in
from codemods.pulumi.spelling import camel, snake
from codemods.pulumi.stacks import as_text
from codemods.pulumi.upgrading.sites import Place, Site, Step, holders_in


class Curer:
    """Raises Declined, with no text where the row has only advice."""

    def __init__(self, site: Site, editor: Editor) -> None:
        self._site, self._editor = site, editor
        self._dialect = site.subject.program.dialect
        self._caveats: list[str | None] = []
        self._made: set[tuple[tuple[str, int], str]] = set()  # new entries, by their holder
        bridge = site.change.pulumi
        self._names, self._lists = (bridge.names, bridge.lists) if bridge else ({}, ())

    def fix(self) -> Fix:
        call = self._site.subject.call
        for steps in grouped((id(step.cure), step) for step in self._site.steps).values():
            places = [place for step in steps for place in step.places]
            for together in grouped((x.holder.code.position, x) for x in places).values():
                self._cure(steps[0].cure, together)
                self._caveats.append(_sharing(call.call, together[0]))
            for step in steps:
                self._follow(step)
        claim = "{}:{}".format(*call.call.position)
        return Fix.of(self._editor.edits(), *self._caveats)._replace(claims=frozenset({claim}))

    def _cure(self, cure: cures.Cure, places: Sequence[Place]) -> None:
        """`places` are in one object."""
        editor = self._editor
        match cure:
            case cures.Drop():
                self._take_out([place.value for place in places])
            case cures.Default(value=value):
                self._default(Constant(value), places)
            case cures.Rename(adding={}) if not cure.adding:
                for place in places:
                    self._rename(place, {cures.new_name(cure, place.name): cure})
            case cures.Split():
                self._rename(places[0], cure.into)
            case cures.Map() if all(place.value.literal is not UNREAD for place in places):
                for place in places:
                    editor.replace(place.value, converted(place.value, cure))
            case cures.Cast(to=kind):
                cast = _to_text if kind == "text" else _to_number
                for place in places:
                    editor.replace(place.value, cast(place.value))
            case cures.Nest(into=str(into)) if into:
                self._nest(cure, into.split("."), places)
            case _:
                raise Declined("")

    def _default(self, old: Constant, places: Sequence[Place]) -> None:
        for value in (place.value for place in places if place.key):
            if value.effects:
                null = self._dialect.null
                raise Declined(f"`{value.excerpt}` may be {null}. Give it the old default.")
            code = Verbatim.of(value)
            self._editor.replace(
                value, old if value.is_null else new.Ternary(new.IsGiven(code), code, old)
            )
        if absent := {self._name(place.name): old for place in places if not place.key}:
            if not places[0].holder.is_whole:
                raise Declined("Some of its arguments can't be read. Set it if they don't.")
            self._editor.add_entries(places[0].holder.code, absent)

    def _rename(self, place: Place, targets: dict[str, cures.Conversion]) -> None:
        value = place.value
        codes = {self._name(name): converted(value, how) for name, how in targets.items()}
        if taken := [x for x in codes if x in place.holder.entries and x != place.key]:
            raise self._declined(f"It sets both `{place.key}` and `{taken[0]}`. Keep the second.")
        if len(codes) > 1 and value.effects:
            raise Declined(f"`{value.excerpt}` would have to run twice. Assign it to a variable.")
        (name, code), *others = codes.items()
        if code == NULL and not others:
            self._take_out([value])
            return
        self._editor.rename_entry(value, name)
        if code != Verbatim.of(value):
            self._editor.replace(value, code)
        if others:
            self._editor.add_entries(place.holder.code, dict(others), after=value)

    def _nest(self, cure: cures.Nest, path: list[str], places: Sequence[Place]) -> None:
        holder, first = places[0].holder, places[0].value
        entries = {self._name(key): _constants(each) for key, each in cure.adding.items()}
        if cure.exists is not Kind.FLAG:
            names = (self._name(cures.new_name(cure, place.name)) for place in places)
            entries |= {x: converted(y.value, cure) for x, y in zip(names, places, strict=True)}
        elif first.literal is not True:
            block = self._dialect.name(path[0])
            raise Declined(f"`{first.excerpt}` may be false, and then there must be no `{block}`.")
        if (outer := self._name(path[0])) in holder.entries:
            match holders_in(holder.entries[outer]):
                case [_, *_] if cure.repeated:
                    pass
                case [inner] if len(path) == 1 and inner.entries.keys().isdisjoint(entries):
                    self._editor.add_entries(inner.code, entries)
                    self._editor.remove_entries([place.value for place in places])
                    return
            raise self._declined(f"It has to be merged into `{outer}`. Do that by hand.")
        code: NewCode = new.Record("", entries)
        for name in reversed(path[1:]):
            code = new.Record("", {self._name(name): self._listed(name, code)})
        code = new.ListOf([code]) if cure.repeated else self._listed(path[0], code)
        if (holder.code.position, outer) in self._made:
            raise Declined("")
        self._made.add((holder.code.position, outer))
        if len(places) == 1 and May.NONE in first.may and not first.effects:
            code = _unless_null(first, code)
        self._editor.rename_entry(first, outer)
        self._editor.replace(first, code)
        self._editor.remove_entries([place.value for place in places[1:]])

    def _take_out(self, values: list[Expression]) -> None:
        if busy := next((each for each in values if each.effects), None):
            self._caveats.append(f"`{busy.excerpt}` no longer runs. Check that it has no effect.")
        self._editor.remove_entries(values)

    def _follow(self, step: Step) -> None:
        cure, old = step.cure, step.path.rpartition(".")[2]
        is_plain = isinstance(cure, cures.Rename) and not cure.converts
        successors = [self._name(x) for x in cures.names_written(cure, old) if "." not in x]
        for read in step.reads:
            self._caveats.append(_uncertain(read))
            if is_plain:
                self._editor.rename_read(read, successors[0])
            elif isinstance(cure, cures.Drop) and cure.read_as is not None and not read.is_unpacked:
                self._editor.replace(read.at, Constant(cure.read_as))
            else:
                is_advice = isinstance(cure, cures.Advise)
                raise Declined("" if is_advice else _no_counterpart(read, self._dialect))
        for entry in listed_in(self._site.subject.call.options, "ignore_changes"):
            parts = (entry.text or "").split(".")
            if step.places and step.name in map(snake, parts) and successors != [step.name]:
                if isinstance(cure, cures.Rename) and self._site.subject.call.call.contains(entry):
                    name = successors[0] if "_" in (entry.text or "") else camel(successors[0])
                    renamed = (name if snake(part) == step.name else part for part in parts)
                    self._editor.replace(entry, Constant(".".join(renamed)))
                elif successors:
                    option = self._dialect.name("ignore_changes")
                    self._caveats.append(f"`{option}` names `{entry.text}`. Change that too.")

    def _declined(self, reason: str) -> Declined:
        return Declined(self._dialect.worded(reason))

    def _name(self, name: str) -> str:
        return self._names.get(name, name)

    def _listed(self, name: str, code: NewCode) -> NewCode:
        return new.ListOf([code]) if name in self._lists else code


def converted(value: Expression, how: cures.Conversion) -> NewCode:
    code = Verbatim.of(value)
    if not how.converts or value.literal is None:
        return code
    if how.reference or how.suffix:
        raise Declined("")
    if how.form == "item":
        if value.items is None or len(value.items) != 1:
            raise Declined(f"The code doesn't show that `{value.excerpt}` has just one item.")
        return Verbatim.of(value.items[0])
    if how.form == "list" and (choice := value.choice) and any(x.is_null for x in choice[1:]):
        return new.Ternary(Verbatim.of(choice[0]), *(converted(x, how) for x in choice[1:]))
    if how.form == "list":
        is_optional = May.NONE in value.may and not value.effects
        return _unless_null(value, new.ListOf([code])) if is_optional else new.ListOf([code])
    if value.literal is not UNREAD:
        text = as_text(value.literal)
        return Constant(how.values[text]) if text in how.values else code
    if May.OUTPUT in value.may or value.effects:
        return new.Applied(code, "value", _mapped(Verbatim("value"), how, May.NONE in value.may))
    return _mapped(code, how, May.NONE in value.may)


def _mapped(code: Verbatim, how: cures.Conversion, may_be_null: bool) -> NewCode:
    result: NewCode = code
    if how.is_flag:
        off = Constant(how.values["false"])
        result = new.Ternary(code, Constant(how.values["true"]), off)
        return (
            new.Ternary(new.IsGiven(code), result, NULL) if may_be_null and off != NULL else result
        )
    for old, value in how.values.items():
        result = new.Ternary(new.Differs(code, Constant(old)), result, Constant(value))
    return result


def _to_text(value: Expression) -> NewCode:
    if value.literal is not UNREAD:
        return Constant(as_text(value.literal))
    code = Verbatim.of(value)
    text: NewCode = new.Interpolation(("", code))  # a lone part would stay as it is
    if May.OUTPUT in value.may:
        text = new.Applied(code, "value", new.Interpolation(("", Verbatim("value"))))
    if May.NONE in value.may and value.effects:
        raise Declined(f"`{value.excerpt}` would have to run twice. Assign it to a variable.")
    return _unless_null(value, text) if May.NONE in value.may else text


def _to_number(value: Expression) -> NewCode:
    if not (isinstance(text := value.literal, str) and text.isdecimal()):
        raise Declined("")
    return Constant(int(text))


def _unless_null(value: Expression, code: NewCode) -> NewCode:
    return Condition.of(new.IsGiven(Verbatim.of(value))).choose(code) or NULL


def _constants(value: object) -> NewCode:
    if isinstance(value, dict):
        return new.Record("", {key: _constants(each) for key, each in value.items()})
    return Constant(value)


def _sharing(call: Expression, place: Place) -> str | None:
    code = place.value if place.key else place.holder.code
    if call.contains(code) or code.has_one_user:
        return None
    return f"The value at {code.path}:{code.line} may serve other code too. Check that."


def _uncertain(read: Read) -> str | None:
    where = f"{read.at.path}:{read.at.line}"
    return None if read.is_certain else f"`{read.owner.excerpt}` at {where} may hold other things."


def _no_counterpart(read: Read, dialect: Dialect) -> str:
    output = dialect.name(read.output)
    return f"{read.at.path}:{read.at.line} reads `{output}` in a way that has no counterpart."
