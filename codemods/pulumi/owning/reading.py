"""`owners.claims.Reader`, for an instance of a Pulumi resource."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from codemods import catalogue
from codemods.catalogue.owners import owners, type_of_class
from codemods.catalogue.shapes import plural
from codemods.engine.versions import segments
from codemods.owners.claims import DEFAULT_PROJECT, Binding, Choice
from codemods.owners.conditions import ALWAYS, NEVER, Is, Test, both, either, negate
from codemods.owners.names import Made, Name, looked_up, managed, scoped, spelled
from codemods.pulumi.expressions import UNREAD, Expression, May
from codemods.pulumi.instances import BY_ITEM, Instance, varying
from codemods.pulumi.program import Program
from codemods.pulumi.providers import UnreadProvider, providers_of
from codemods.pulumi.resources import properties_in
from codemods.pulumi.spelling import snake
from codemods.renames.model import Code, Form, Ref, joined

_MAX_HOPS = 8


class Registered:
    run = "update"

    def __init__(self, program: Program, instance: Instance, kind: str) -> None:
        self.program, self.instance, self.kind = program, instance, kind
        self.call = instance.sites[-1]
        self.label, self.site = instance.label, self.call.call.position
        self.position = self.call.call.path, self.call.call.line
        self.home, self.is_borrowed = program.folder, self.site[0] not in program.paths
        self.repeats = _repeats(instance)
        self.arguments = list(instance.arguments)

    @cached_property
    def itself(self) -> Name:
        return _own_name(self.instance, _MAX_HOPS)

    @cached_property
    def exists(self) -> Test:
        tests = ((_holds(test), wanted) for (_, wanted), test in self.instance.conditions.items())
        return both(*(test if wanted else negate(test) for test, wanted in tests))

    def keyword(self, argument: str) -> str:
        """Pulumi's name for it, which is plural for a list of blocks."""
        listed = catalogue.resource(self.kind).pulumi_names.get(argument, plural(argument))
        is_listed = (
            listed in self.instance.arguments
            or argument in catalogue.resource(self.kind).pulumi_names
        )
        return listed if is_listed else argument

    def given(self, argument: str) -> list[Expression]:
        name, dot, rest = argument.partition(".")
        return _at(self.instance.arguments, self.keyword(name) + dot + rest)

    def names(self, argument: str) -> list[Choice]:
        given = self.given(argument)
        return [choice for each in given for choice in named(self.instance, each)]

    def contents(self, arguments: Sequence[str]) -> Name:
        given = ((name, each.value) for name in arguments for each in self.given(name))
        form = joined(*(part for name, value in given for part in (Code(name), *value)))
        return Name(form, varies=_varies(self.instance, form))

    def bindings(self, argument: str) -> list[Binding]:
        lookups = (each.looked_up for each in self.given(argument))
        listed = (
            x
            for each in lookups
            if each and "bindings" in each[1]
            for x in each[1]["bindings"].elements
        )
        return [
            (role, member, "condition" in fields)
            for fields in (each.fields or {} for each in listed)
            if {"role", "members"} <= fields.keys()
            for role, _ in named(self.instance, fields["role"])
            for member, _ in named(self.instance, fields["members"])
        ]

    def is_set(self, argument: str) -> Test:
        for value in self.given(argument):
            if value.is_list and not value.elements:
                return NEVER if argument in owners().naming.empty_is_unset else ALWAYS
            is_open = value.text is None and not value.is_list and May.NONE in value.may
            return Is(value.as_name) if is_open else ALWAYS
        return NEVER

    def has(self, argument: str, text: str) -> Test:
        found = ((_text(each), each) for each in self.given(argument))
        return either(
            *(
                _equals(x, text) if own is None else ALWAYS
                for own, x in found
                if own in (None, text)
            )
        )

    def ignores(self, argument: str) -> bool:
        ignored = properties_in(self.instance.options, "ignore_changes")
        return not {"*", self.keyword(argument), argument.partition(".")[0]}.isdisjoint(ignored)

    def provider_setting(self, argument: str) -> Name | None:
        provider = providers_of(self.instance)[0]
        if isinstance(provider, UnreadProvider):
            return None
        if provider is None:
            text = self.instance.inventory.stack.text(f"{self.instance.package[7:]}:{argument}")
            return spelled((text,), text) if text else None
        found = (x for each in _at(provider.arguments, argument) for x, _ in named(provider, each))
        return next(found, None)

    def runs_on(self, since: str, until: str | None) -> bool:
        sdk = self.instance.package.replace("_", "-")
        ahead = catalogue.general().pulumi_majors_ahead[sdk]
        return until is None or self.program.versions(sdk).newest_in(
            *(str(segments(each)[0] + ahead) for each in (since, until))
        )


def named(user: Instance, value: Expression, hops: int = _MAX_HOPS) -> Iterator[Choice]:
    """A list names all that its items do."""
    if value.is_null or value.text == "":
        return
    if choice := value.choice:
        test, then, otherwise = choice
        holds = _holds(test)
        for branch, when in ((then, holds), (otherwise, negate(holds))):
            found = named(user, branch, hops) if when != NEVER else ()
            yield from ((name, both(when, inner)) for name, inner in found)
        return
    items = [value] if value.text is not None or value.fields is not None else value.elements
    for item in items:
        followed = list(_followed(user, item, hops - 1)) if hops else []
        yield from followed or [(_by_value(user, item, is_any=not value.is_list), ALWAYS)]


def _holds(test: Expression) -> Test:
    if test.truth is not None:
        return ALWAYS if test.truth else NEVER
    if logic := test.logic:
        parts = list(map(_holds, logic[1]))
        return (
            negate(*parts) if logic[0] == "not" else (both if logic[0] == "and" else either)(*parts)
        )
    if found := test.comparison:
        left, right, is_equal = found
        for subject, value in ((left, right), (right, left)):
            if value.text is not None or value.is_null:
                fact = _equals(subject, value.text)
                return fact if is_equal else negate(fact)
    return Is(test.as_name)


def _equals(value: Expression, text: str | None) -> Test:
    """Having a text doesn't rule out being true."""
    return Is(value.as_name) if text == "true" else Is((value.as_name, "is"), text)


def _by_value(user: Instance, value: Expression, is_any: bool) -> Name:
    text = _text(value)
    form = value.value if text is None else (text,)
    name = spelled(form, f"`{value.excerpt}`", _varies(user, form))
    return name._replace(is_any=is_any and text is None)


def _followed(user: Instance, value: Expression, hops: int) -> Iterator[Choice]:
    naming = owners().naming
    match value.value:
        case (Ref(_, attribute) as reference,) if target := user.inventory.target(reference):
            kind = type_of_class(target.sdk_type) or ""
            argument = naming.stand_in(kind) if attribute == "id" else attribute
            if (which := naming.vpc_defaults.get(attribute)) and kind not in naming.adopters:
                yield _own_name(target, hops).part(which), ALWAYS
            elif attribute in ("", *naming.names_of(kind)) and not naming.stand_in(kind):
                yield _own_name(target, hops), ALWAYS
            elif given := target.arguments.get(argument or ""):
                yield from named(target, given, hops)
        case (Code(path),) if path.startswith(naming.managed_constants):
            yield managed(path.rpartition(".")[2]), ALWAYS
        case form if _is_configured_project(form):
            text = user.inventory.stack.text("gcp:project")
            yield spelled((text,), text) if text else DEFAULT_PROJECT, ALWAYS
        case form if _texts_in(form) == [naming.principal_prefix]:
            emails = [part for part in form if isinstance(part, Ref)]
            if len(emails) == 1 and (account := user.inventory.target(emails[0])):
                yield _own_name(account, hops), ALWAYS
        case _ if found := value.looked_up:
            function, arguments, attribute = found
            names = [*naming.attributes, *(x for each in naming.by_type.values() for x in each)]
            given = next((arguments[x] for x in names if x in arguments), None)
            kind = "aws_iam_policy" if ".iam.get_policy" in function else ""
            if given and attribute in names:
                for name, test in named(user, given, hops):
                    found_by = _scoped(looked_up(name, kind), user, arguments, hops)
                    yield name if name.made else found_by, test


def _texts_in(form: Form) -> list[str]:
    return [part for part in form if isinstance(part, str)]


def _is_configured_project(form: Form) -> bool:
    is_read = _texts_in(form) == ["gcp", "project"] and Code("pulumi.Config") in form
    return is_read or form == (Code("pulumi_gcp.config.project"),)


def _scoped(name: Name, user: Instance, arguments: dict[str, Expression], hops: int) -> Name:
    return scoped(name, arguments, lambda x: [each for each, _ in named(user, arguments[x], hops)])


def _own_name(instance: Instance, hops: int) -> Name:
    kind = type_of_class(instance.sdk_type) or ""
    link, which = owners().naming.adopters.get(kind, ("", ""))
    for name, _ in (
        named(instance, instance.arguments[link], hops) if link in instance.arguments else ()
    ):
        if name.made:
            return (name.part(which) if link == "vpc_id" else name)._replace(shown=instance.label)
    naming = owners().naming.names_of(kind)[0]
    given = instance.options.get("id") or instance.arguments.get(naming)
    names = [name for name, _ in named(instance, given, hops)] if given else []
    form = names[0].form if len(names) == 1 else None
    made = None if instance.is_read_only and form else Made(instance)
    name = Name(form, made, instance.label, None, _repeats(instance))
    return _scoped(name, instance, instance.arguments, hops) if form else name


def _at(arguments: dict[str, Expression], path: str) -> list[Expression]:
    name, _, rest = path.partition(".")
    spellings = (x for key, x in arguments.items() if snake(key) in (name, plural(name)))
    value = next(spellings, None)
    if value is None or value.is_null:
        return []
    if not rest:
        return [value]
    blocks = [value] if value.fields is not None else value.elements
    return [
        x
        for each in blocks
        for x in (_at(each.fields, rest) if each.fields is not None else [each])
    ]


def _text(value: Expression) -> str | None:
    if isinstance(constant := value.constant, bool):
        return str(constant).lower()
    return value.text if constant is UNREAD or constant is None else str(constant)


def _repeats(instance: Instance) -> bool:
    return bool(varying(instance.name, (BY_ITEM,)))


def _varies(user: Instance, form: Form) -> bool:
    targets = (user.inventory.target(part) for part in form if isinstance(part, Ref))
    return bool(varying(form, (BY_ITEM,))) or any(each and _repeats(each) for each in targets)
