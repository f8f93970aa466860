"""Writes an old name as code that gives the same text at a call in today's program."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain

import libcst as cst

from codemods.engine.findings import Declined
from codemods.pulumi.new_code import Verbatim
from codemods.python.reading.effects import effects, names_read
from codemods.python.reading.located import Definition, Located
from codemods.python.sdk.expressions import PythonExpression
from codemods.python.sdk.normal_form import NormalForms
from codemods.python.sdk.resources import PythonResource
from codemods.python.tracing.frames import Traced
from codemods.python.writing.style import style_of
from codemods.renames.model import Code, Form, Ref, joined

_MAX_DEPTH = 30
_ALWAYS_THERE = ("pulumi.get_stack", "pulumi.get_project", "pulumi.get_organization")


class Equivalence:
    """Whether old code, or which variable, gives the same value at a call in today's program."""

    def __init__(self, old: NormalForms, site: PythonResource) -> None:
        self._old, self._new = old, site.forms
        self._call, self._frame = site.syntax.call, site.frame
        self._project = self._call.file.program.project

    def holds_for(self, old: Traced) -> bool:
        free = names_read(old) - {"self"}
        return not any(map(self._has_effects, effects(old))) and all(
            self._is_same(read) for read in old.reads if read.code in free
        )

    def variable_like(self, old: Traced) -> str | None:
        return self.variable_with(_portable(self._old, self._old.of(old)))

    def variable_with(self, form: Form) -> str | None:
        return next((x for x, now in self._variables() if _portable(self._new, now) == form), None)

    def variable_holding(self, resource: Traced) -> str | None:
        return next((x for x, now in self._variables() if now == self._new.of(resource)), None)

    def _is_same(self, read: Traced) -> bool:
        if read.dotted and "." not in read.dotted.removeprefix("self."):
            now = self._now(read.dotted)
        elif definition := read.definition:  # in another module of the project
            home = self._project.find(definition.file.path)
            file = home and self._call.file.files.get(home.path)
            found = Located(file, file.module).own(definition.name) if file else []
            now = self._value(found) if len(found) == 1 else None
        else:
            return True
        then = _portable(self._old, self._old.of(read))
        return now is not None and _portable(self._new, now) == then and self._has_same_class(read)

    def _has_same_class(self, read: Traced) -> bool:
        """An object of the project may be made by the same call, and yet give other values."""
        for cls in self._old.tracer.classes_of(self._old.tracer.resolve(read)):
            now = self._project.find(cls.file.path)
            used = (x for each in cls.reads for x in each.lookup(each.dotted))
            is_closed = all(cls.holds(each.place) for each in used if each.value)
            if now is None or (cls.code if is_closed else cls.file.text) not in now.text:
                return False
        return True

    def _has_effects(self, call: Traced) -> bool:
        run = self._old.tracer.enter(call) if isinstance(call.node, cst.Call) else None
        if run is None or not isinstance(run.node, cst.FunctionDef) or run.frame.owner == call:
            return True
        return any(map(self._has_effects, effects(run.at(run.node.body))))

    def _now(self, name: str) -> Form | None:
        """What the name means at the call, if it has a value by then."""
        forms, function = self._new, self._frame.function
        if "." in name:
            owner = function.owner
            match forms.tracer.assignments(owner, name.partition(".")[2]) if owner else []:
                # Elsewhere, only the call's own use of an attribute shows that it is set by then.
                case [(definition, frame)] if name in self._read_by_call or (
                    frame is function and self._is_set_in_time(definition)
                ):
                    return forms.of_definition(definition, frame)
            return None
        if not (found := self._call.lookup(name)):
            return (Code(f"builtins.{name}"),)
        if not all(map(self._is_set_in_time, found)):
            return None
        if found[0].imported and (reads := found[0].file.scopes.uses(found[0].binding)):
            return forms.of(self._frame.trace(self._call.at(reads[0])))
        return self._value(found)

    def _value(self, definitions: list[Definition]) -> Form:
        parts = (x for each in definitions for x in self._new.of_definition(each, self._frame))
        return joined(*parts)

    def _is_set_in_time(self, definition: Definition) -> bool:
        if isinstance(definition.node, cst.For):
            return definition.place.holds(self._call)
        return isinstance(definition.node, cst.CompFor) or definition.place.end <= self._call.start

    def _variables(self) -> Iterator[tuple[str, Form]]:
        """Those that the call reads first: they are the likeliest, and the clearest."""
        others = (each.name for each in self._call.file.scopes.all if not each.imported)
        names = filter(self._call.lookup, chain(self._read_by_call, others))
        return ((name, now) for name in names if (now := self._now(name)) is not None)

    @cached_property
    def _read_by_call(self) -> list[str]:
        return sorted(names_read(self._call))


def _portable(forms: NormalForms, form: Form) -> Form:
    """With each resource known by its class, which is the same in both versions."""
    return tuple(
        Ref(forms.resources[int(part.key)].callee, part.attribute)
        if isinstance(part, Ref)
        else part
        for part in form
    )


class Respelling:
    """`texts` are today's files. Raises Declined."""

    def __init__(
        self,
        old: PythonExpression,
        site: PythonResource,
        prefixes: tuple[Form, Form] | None,
        texts: list[str],
    ) -> None:
        self.left_its_function = False  # whether it had to take in what one caller passed
        self._here = Equivalence(old.forms, site)
        self._forms, self._tracer = old.forms, old.forms.tracer
        self._prefixes = prefixes
        self._texts = texts
        self._pieces: list[str | Code] = []
        self._add(old, _MAX_DEPTH)
        parts = [Verbatim(p.text) if isinstance(p, Code) else str(p) for p in joined(*self._pieces)]
        self.code = Verbatim(style_of(site.syntax.call.file).template(parts))

    def _add(self, old: Traced, depth: int) -> None:
        text = self._tracer.text(old)
        is_literal = isinstance(old.node, cst.SimpleString | cst.Integer)
        if text is not None and (is_literal or isinstance(old.node, cst.FormattedStringExpression)):
            is_field = not is_literal and self._here.holds_for(old)
            self._pieces.append(Code(_alone(old)) if is_field else text)
        elif code := next(filter(None, self._codes(old, text)), None):
            self._pieces.append(Code(code))
        elif depth and (parts := self._parts(old)):
            for part in parts:
                self._pieces.append(part) if isinstance(part, str) else self._add(part, depth - 1)
        elif text is not None:
            self._pieces.append(text)
        else:
            raise Declined(
                f"The old name used `{old.excerpt}`, which has no equal here. "
                "Add an alias with the name that is deployed."
            )

    def _codes(self, old: Traced, text: str | None) -> Iterator[str | None]:
        """Ways to say the same here, the best first."""
        if not isinstance(old.node, cst.BaseExpression | cst.FormattedStringExpression):
            return
        is_call = isinstance(old.node, cst.Call)
        # Config that the program no longer asks for may be gone from its stacks.
        is_gone = is_call and old.callee not in _ALWAYS_THERE and not self._is_still_used(old)
        if "\n" not in old.code and not is_gone and self._here.holds_for(old):
            is_field = isinstance(old.node, cst.FormattedStringExpression)
            yield _alone(old) if is_field else old.code
        if self._varies(old) or (text is None and (old.dotted or is_call)):
            yield self._here.variable_like(old)
            is_first = not any(self._pieces)
            if self._prefixes and is_first and self._forms.of(old) == self._prefixes[0]:
                yield self._here.variable_with(self._prefixes[1])

    def _is_still_used(self, call: Traced) -> bool:
        keys = (each.string for each in call.members[:1])
        return not call.method[1].startswith(("get", "require")) or all(
            any(f"{q}{key}{q}" in text for q in "\"'" for text in self._texts) for key in keys
        )

    def _varies(self, old: Traced) -> bool:
        """Another run may give it another value, so a variable beats this one's."""
        kinds = cst.Param | cst.For | cst.CompFor
        return any(isinstance(each.node, kinds) or "." in each.name for each in old.definitions)

    def _parts(self, old: Traced) -> list[str | Traced] | None:
        further = self._tracer.step(old)
        if not further or len(further) > 1:
            return self._tracer.template(old) if self._tracer.pieces(old) != [old] else None
        self.left_its_function |= further[0].frame.function in list(old.frame.stack())[1:]
        return [further[0]]


def _alone(field: Traced) -> str:
    """A field with a format, such as `{index:02d}`, as a string of its own."""
    quote = "'" if '"' in field.code else '"'
    return f"f{quote}{field.code}{quote}"
