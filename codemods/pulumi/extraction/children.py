"""Writes the new resources as children of the old one, and mends the code that relied on it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise

from codemods.engine.findings import Declined, Fix
from codemods.pulumi import new_code as new
from codemods.pulumi.editing import Editor, Reference
from codemods.pulumi.expressions import Expression, May
from codemods.pulumi.extraction.translation import Translation
from codemods.pulumi.instances import REWRITERS
from codemods.pulumi.new_code import ALWAYS, Condition, NewCode, Verbatim
from codemods.pulumi.resources import Consumer, Read, Resource

_RETAIN = "retain_on_delete"


class Extraction:
    """One fix on one resource, which messages call `kind`. Each method may raise Declined."""

    def __init__(self, editor: Editor, resource: Resource, kind: str) -> None:
        self.place = editor.below(resource, kind)
        self.caveats: list[str | None] = [self._worded(_options_caveat(resource, kind))]
        self._editor = editor
        self._resource = resource
        self._kind = kind
        self._waits: dict[Resource, list[NewCode]] = defaultdict(list)
        self._touched = [resource]

    def start_below(
        self, awaited: Iterable[Resource], users: Sequence[Resource], made: Sequence[Translation]
    ) -> None:
        """Write after what the new resources wait for, and before what needs them."""
        values = [each for one in made for each in (one.value, *one.quoted)]
        values += filter(None, [self._resource.name, self._resource.options_argument])
        if made and self.place.is_spoilt(values):
            raise Declined(
                f"The setting or the {self._kind}'s name reads `{self.place.holder.text}`, which "
                f"the {self._kind} is then assigned to. Give one of them another name."
            )
        for other in awaited:
            self.place.move_below(other, users, values)

    def reference_to(self, other: Resource) -> Reference | None:
        reference = self.place.reference_to(other)
        self._touched += [other] if reference else []
        return reference

    def variable_for(self, made: Translation) -> Reference:
        is_optional = made.is_given & made.exists != ALWAYS
        return Reference(self.place.variable(made.word, is_public=True), is_optional)

    def make_wait(self, consumer: Consumer, child: Reference) -> bool:
        """False if the new resource is out of its reach."""
        if found := self._reach(consumer.resource.call, consumer.via, child):
            self._waits[consumer.resource].append(found.element)
        return found is not None

    def redirect(self, read: Read, child: Reference) -> bool:
        """Have an output read from the new resource. False if that can't be done."""
        would_run_twice = child.may_be_null and read.owner.effects
        can_move = read.is_certain and not (would_run_twice or read.is_unpacked)
        if found := self._reach(read.at, read.via, child) if can_move else None:
            either = new.Either(found.code, Verbatim.of(read.owner))
            self._editor.replace(read.owner, either if found.may_be_null else found.code)
        return found is not None

    def copied(self, argument: str) -> dict[str, NewCode]:
        """An argument that the new resource needs as well, if the old one has it."""
        given = self._resource.arguments.get(argument)
        if given and not given.is_portable(self._resource.call):
            raise Declined(
                f"`{given.excerpt}` would have to run twice. Assign it to a variable first."
            )
        return {argument: Verbatim.of(given)} if given else {}

    def name_for(self, made: Translation, is_taken: Callable[[Expression, str], bool]) -> NewCode:
        """The old resource's name with an ending, which `is_taken(name, ending)` may refuse."""
        name, ending = self._resource.name, "-" + made.word.replace("_", "-")
        if name is None or not self._resource.call.contains(name):
            raise Declined(
                f"The code doesn't show the {self._kind}'s name. Pass it as the first argument."
            )
        if name.effects:
            self.place.run_first(name, variable := self.place.variable("name"))
            return new.Interpolation((variable, ending))
        while is_taken(name, ending):
            ending += "-2"
        return new.Suffixed(name, ending)

    def statements(
        self,
        made: Translation,
        name: NewCode,
        link: Mapping[str, NewCode],
        awaited: Sequence[Reference],
        child: Reference | None,
    ) -> list[NewCode]:
        """Those that make the new resource. `link` has its arguments that name the old one."""
        options = self.options(awaited)
        call = new.NewResource(
            made.type, name, {**link, **made.entries}, options, next(iter(made.entries), None)
        )
        body: list[NewCode] = [new.Assignment(child.code, call) if child else call]
        if made.prelude:
            body = made.is_given.guard([*made.prelude, *made.exists.guard(body)])
        else:
            body = (made.is_given & made.exists).guard(body)
        return (
            [new.Assignment(child.code, new.NULL), *body] if child and child.may_be_null else body
        )

    def options(self, awaited: Sequence[Reference] = ()) -> dict[str, NewCode]:
        options: dict[str, NewCode] = {"parent": self.place.holder}
        if awaited:
            distinct = {each.code: each.element for each in awaited}
            options["depends_on"] = new.ListOf(list(distinct.values()))
        if retention := self._retention():
            options[_RETAIN] = retention
        return options

    def fix(self, out_of_reach: Callable[[Resource], str], *caveats: str | None) -> Fix:
        for user, elements in self._waits.items():
            try:
                self._editor.add_option(user, "depends_on", elements)
            except Declined:
                caveats += (out_of_reach(user),)
        edits = self._editor.edits()
        if any(a.path == b.path and b.start < a.end for a, b in pairwise(sorted(set(edits)))):
            raise Declined(
                f"The {self._kind} shares a statement with code that has to change along with it. "
                "Assign it to a variable, on a line of its own."
            )
        claims = ("{}:{}".format(*each.call.position) for each in (*self._touched, *self._waits))
        return Fix.of(edits, *self.caveats, *caveats)._replace(claims=frozenset(claims))

    def _worded(self, caveat: str | None) -> str | None:
        return caveat and self.place.dialect.worded(caveat)

    def _reach(self, at: Expression, via: Expression | None, child: Reference) -> Reference | None:
        found = self.place.reference_from(at, via, child.code)
        return found and Reference(found.code, found.may_be_null or child.may_be_null)

    def _retention(self) -> NewCode | None:
        """The value for `retain_on_delete`, which older engines don't pass on to children."""
        resource, options = self._resource, self._resource.options
        given = options.get(_RETAIN)
        if not given and not options.unread:
            return None
        wins = given and given.literal is True and _RETAIN not in options.unsure
        if given and (wins or options.is_certain) and given.is_portable(resource.call):
            return Verbatim.of(given)
        only_source = options.unread if not given and len(options.unread) == 1 else []
        for source in (*only_source, *filter(None, [resource.options_argument])):
            is_own = resource.call.contains(source) and source not in resource.unread_arguments
            if is_own and not source.effects:
                is_there = Condition.of(May.NONE not in source.may or Verbatim.of(source))
                return is_there.choose(new.Property(Verbatim.of(source), _RETAIN))
        option = self.place.dialect.name(_RETAIN)
        self.caveats.append(
            f"The code doesn't show whether the {self._kind} has `{option}`. If it does, give it "
            "to the new resource too, or `pulumi destroy` strips the setting from the "
            f"{self._kind} that it keeps."
        )
        return None


def _options_caveat(resource: Resource, kind: str) -> str | None:
    given = resource.options.given
    if name := next((name for name in REWRITERS if name in given), None):
        return (
            f"The {kind}'s `{name}` also apply to its children, and may have changed this "
            "setting. Check that they suit the new resource."
        )
    inputs = (resource.options, *resource.callers_options)
    if "provider" in given and any("providers" in each.given for each in inputs):
        return (
            f"The {kind} has both `provider` and `providers`, and a child takes its provider from "
            f"the second. Check that they agree, or give the new resource the {kind}'s `provider`."
        )
    if "version" in given:
        return f"The {kind} pins its provider's `version`. Give the new resource the same."
    return None
