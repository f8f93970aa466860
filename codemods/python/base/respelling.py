"""Writes an old name as code that gives the same text at a call in today's program."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain

import libcst as cst

from codemods.pulumi.editing import Declined
from codemods.pulumi.new_code import Verbatim
from codemods.python.reading.effects import effects, names_read
from codemods.python.reading.located import Located
from codemods.python.reading.scopes import dotted
from codemods.python.sdk.expressions import PythonExpression
from codemods.python.sdk.normal_form import NormalForms
from codemods.python.sdk.resources import PythonResource
from codemods.python.tracing.constants import template
from codemods.python.tracing.frames import Traced
from codemods.python.tracing.tracer import Assigned
from codemods.python.writing.style import style_of
from codemods.renames import Code, Ref, Value, joined

_MAX_DEPTH = 30
_ALWAYS_THERE = ("pulumi.get_stack", "pulumi.get_project", "pulumi.get_organization")


class Equivalence:
    def __init__(self, old: NormalForms, site: PythonResource) -> None:
        self._old, self._new = old, site.forms
        self._file, self._call, self._frame = site.syntax.file, site.syntax.call, site.frame

    def holds_for(self, old: Traced) -> bool:
        if any(self._has_effects(old.at(each)) for each in effects(old.value)):
            return False
        file, free = old.value.file, names_read(old.value) - {"self"}
        reads = (*file.scopes.references(old.node), *file.within(old.node, cst.Attribute))
        return all(self._is_same(old.at(read)) for read in reads if file.code(read) in free)

    def variable_like(self, old: Traced) -> str | None:
        """A variable here that has the value of an old expression."""
        return self.variable_with(_portable(self._old, self._old.of(old)))

    def variable_with(self, wanted: Value) -> str | None:
        return next((name for name in self._visible_names() if self._now(name) == wanted), None)

    def variable_holding(self, resource: Traced) -> str | None:
        return next((name for name in self._visible_names() if self._held(name) == resource), None)

    def _is_same(self, read: Traced) -> bool:
        name = dotted(read.node) or ""
        then = _portable(self._old, self._old.of(read))
        if name and "." not in name.removeprefix("self."):
            return self._now(name) == then and self._has_same_class(read)
        if definition := read.value.definition:  # in another module of the project
            home = self._file.program.project.find(definition[0].path)
            file = self._file.files.get(home.path) if home else None
            bindings = file.scopes.in_scope(file.module, definition[1].name) if file else []
            if file is None or len(bindings) != 1:
                return False
            now = self._new.of_binding(file, bindings[0], self._frame)
            return _portable(self._new, now) == then and self._has_same_class(read)
        return True

    def _has_same_class(self, read: Traced) -> bool:
        """An object of the project may be made by the same call, and yet give other values."""
        for cls in self._old.tracer.classes_of(self._old.tracer.resolve(read)):
            scopes = cls.file.scopes
            now = self._file.program.project.find(cls.file.path)
            globals_ = (b for n in scopes.references(cls.node) for b in scopes.lookup(n.value, n))
            is_closed = not any(
                b.value and not cls.file.contains(cls.node, b.node) for b in globals_
            )
            if now is None or (cls.code if is_closed else cls.file.text) not in now.text:
                return False
        return True

    def _has_effects(self, call: Traced) -> bool:
        run = self._old.tracer.enter(call) if isinstance(call.node, cst.Call) else None
        if run is None or not isinstance(run.node, cst.FunctionDef) or run.frame.owner == call:
            return True
        return any(self._has_effects(run.at(each)) for each in effects(run.value.at(run.node.body)))

    def _now(self, name: str) -> Value | None:
        """What the name means at the call, if it has a value by then."""
        file, forms = self._file, self._new
        if "." in name:
            owner = self._frame.function.owner
            sources = self._new.tracer.assignments(owner, name.partition(".")[2]) if owner else []
            # Only the call's own use of an attribute shows that it is set by then.
            is_set = len(sources) == 1 and (
                name in self._read_by_call or self._set_above(sources[0])
            )
            return _portable(forms, forms.of_binding(*sources[0])) if is_set else None
        bindings = file.scopes.lookup(name, self._call)
        if not bindings:
            return (Code(f"builtins.{name}"),)
        if not all(self._is_set_in_time(binding.node) for binding in bindings):
            return None
        if bindings[0].imported and (reads := file.scopes.uses(bindings[0])):
            return _portable(forms, forms.of(Traced(Located(file, reads[0]), self._frame)))
        parts = (forms.of_binding(file, binding, self._frame) for binding in bindings)
        return _portable(forms, joined(*(part for each in parts for part in each)))

    def _set_above(self, source: Assigned) -> bool:
        _, binding, frame = source
        return frame is self._frame.function and self._is_set_in_time(binding.node)

    def _is_set_in_time(self, binding: cst.CSTNode) -> bool:
        file = self._file
        if isinstance(binding, cst.For):
            return file.contains(binding, self._call)
        return isinstance(binding, cst.CompFor) or file.end(binding) <= file.start(self._call)

    def _held(self, name: str) -> Traced | None:
        bindings = self._file.scopes.lookup(name, self._call)
        if len(bindings) != 1 or not self._is_set_in_time(bindings[0].node):
            return None
        given = self._new.tracer.given(self._file, bindings[0], self._frame) or []
        return self._new.tracer.resolve(given[0]) if len(given) == 1 else None

    def _visible_names(self) -> Iterator[str]:
        """Those that the call reads first: they are the likeliest, and the clearest."""
        scopes = self._file.scopes
        others = (each.name for each in scopes.all if not each.imported)
        return (n for n in chain(self._read_by_call, others) if scopes.lookup(n, self._call))

    @cached_property
    def _read_by_call(self) -> list[str]:
        return sorted(names_read(Located(self._file, self._call)))


def _portable(forms: NormalForms, form: Value) -> Value:
    """With each resource known by its class, which is the same in both versions."""
    return tuple(
        Ref(forms.resources[int(part.key)].value.callee or "", part.attribute)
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
        prefixes: tuple[Value, Value] | None,
        texts: list[str],
    ) -> None:
        self.left_its_function = False  # whether it had to take in what one caller passed
        self._here = Equivalence(old.forms, site)
        self._forms, self._tracer = old.forms, old.forms.tracer
        self._prefixes = prefixes
        self._texts = texts
        self._pieces: list[str | Code] = []
        self._add(old.traced, _MAX_DEPTH)
        parts = [Verbatim(p.text) if isinstance(p, Code) else str(p) for p in joined(*self._pieces)]
        self.code = Verbatim(style_of(site.syntax.file).template(parts))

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
                f"The old name used `{old.value.excerpt}`, which has no equal here. "
                "Add an alias with the name that is deployed."
            )

    def _codes(self, old: Traced, text: str | None) -> Iterator[str | None]:
        """Ways to say the same here, the best first."""
        if not isinstance(old.node, cst.BaseExpression | cst.FormattedStringExpression):
            return
        is_call = isinstance(old.node, cst.Call)
        # Config that the program no longer asks for may be gone from its stacks.
        is_gone = is_call and old.value.callee not in _ALWAYS_THERE and not self._is_still_used(old)
        if "\n" not in old.value.code and not is_gone and self._here.holds_for(old):
            is_field = isinstance(old.node, cst.FormattedStringExpression)
            yield _alone(old) if is_field else old.value.code
        if self._varies(old) or (text is None and (dotted(old.node) or is_call)):
            yield self._here.variable_like(old)
            if (
                self._prefixes
                and not any(self._pieces)
                and self._forms.of(old) == self._prefixes[0]
            ):
                yield self._here.variable_with(self._prefixes[1])

    def _is_still_used(self, call: Traced) -> bool:
        assert isinstance(call.node, cst.Call)
        method = dotted(getattr(call.node.func, "attr", None)) or ""
        keys = (call.value.at(arg.value).string for arg in call.node.args[:1])
        return not method.startswith(("get", "require")) or all(
            any(f"{q}{key}{q}" in text for q in "\"'" for text in self._texts) for key in keys
        )

    def _varies(self, old: Traced) -> bool:
        """Another run may give it another value, so a variable beats this one's."""
        _, bindings = old.value.bindings
        kinds = cst.Param | cst.For | cst.CompFor
        return any(isinstance(each.node, kinds) or "." in each.name for each in bindings)

    def _parts(self, old: Traced) -> list[str | Traced] | None:
        further = self._tracer.step(old)
        if not further or len(further) > 1:
            return template(self._tracer, old) if self._tracer.pieces(old) != [old] else None
        self.left_its_function |= further[0].frame.function in list(old.frame.stack())[1:]
        return [further[0]]


def _alone(field: Traced) -> str:
    """A field with a format, such as `{index:02d}`, as a string of its own."""
    quote = "'" if '"' in field.value.code else '"'
    return f"f{quote}{field.value.code}{quote}"
