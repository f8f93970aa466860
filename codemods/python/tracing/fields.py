"""What the generated constructor of a dataclass or a pydantic model gives each field."""

import libcst as cst

from codemods.python.reading import models
from codemods.python.reading.declarations import fields_of, results_of, super_calls
from codemods.python.reading.located import Located
from codemods.python.tracing.frames import Traced
from codemods.python.tracing.made_up import item_of, result_of, written_out
from codemods.python.tracing.variables import Variables
from codemods.tracing.frames import asked_once

_EMPTY = {"builtins.list": cst.List([]), "builtins.dict": cst.Dict([])}
_FALSE_WORDS = ("0", "off", "f", "false", "n", "no")  # as pydantic reads text into a `bool`


class Fields(Variables):
    @asked_once
    def constructed(self, owner: Traced) -> Traced | None:
        """Runs the constructors, and gives the call that reaches the generated one."""
        if not isinstance(owner.node, cst.Call):
            return None
        call: Traced | None = owner
        while call and (run := self.enter(call)):
            runs = self.all_runs(super_calls(run), run.frame)
            call = runs[0] if len(runs) == 1 else None
        for hook in models.late_hooks(self.classes_of(owner)) if call else ():
            self.started(self.anywhere(hook), call or owner, owner, {})
        return call

    def first(self, owner: Traced, classes: list[Located], name: str) -> list[Traced] | None:
        """What the generated constructor gives a field, or else the class's own value."""
        declared = [(each, self.module(cls.file)) for cls in classes for each in cls.own(name)]
        call = self.constructed(owner) if name in fields_of(classes) else None
        own = self.held(declared[:1])
        if call is None or own is None:
            return own
        given = self.keywords(call, models.positional_fields(classes) if call == owner else ())
        key = self._passed_as(name, own)
        if value := given.entries.get(key):
            values = self._validated([value], owner, classes, name)
        else:
            brought = [each.at(item_of(each, key)) for each in self.bringers(given.unread, key)]
            values = self._validated(brought, owner, classes, name)
            values = None if values is None else [*filter(None, map(self._default, own)), *values]
        # Listed beside the values, what may change them makes the field unknown.
        hazards = models.hazards(classes, name, is_given=value is not None)
        hazards += [given.entries[name]] if key != name and name in given.entries else []
        return values and [
            *values,
            *(x if isinstance(x, Traced) else self.anywhere(x) for x in hazards),
        ]

    def _passed_as(self, name: str, declared: list[Traced]) -> str:
        makers = (self.keywords(x).entries for x in declared if x.callee in models.FIELD_MAKERS)
        aliases = (each.get("validation_alias") or each.get("alias") for each in makers)
        return next((text for each in aliases if each and (text := self.text(each))), name)

    def _default(self, declared: Traced) -> Traced | None:
        if declared.callee not in models.FIELD_MAKERS:
            return declared
        given = self.keywords(declared, ["default"]).entries
        if factory := given.get("default_factory"):
            if isinstance(factory.node, cst.Lambda):
                return factory.at(factory.node.body)
            return factory.at(_EMPTY.get(factory.qualified_name) or result_of(factory))
        default = given.get("default")
        return None if default is None or isinstance(default.node, cst.Ellipsis) else default

    def _validated(
        self, values: list[Traced], owner: Traced, classes: list[Located], name: str
    ) -> list[Traced] | None:
        if not models.is_model(classes):
            return values
        for function, parameter in models.field_validators(classes, name):
            traced, cls = self.anywhere(function), self.anywhere(classes[0])
            runs = [self.started(traced, owner, cls, {parameter: each}) for each in values]
            if None in runs:
                return None
            values = [x for run in runs if run for x in self.all_runs(results_of(run), run.frame)]
        kind = fields_of(classes)[name].removeprefix("Optional[").removesuffix(" | None").strip("]")
        return [self._converted(each, kind) for each in values]

    def _converted(self, value: Traced, kind: str) -> Traced:
        text = self.text(value) if kind == "bool" or kind.lower().endswith("int") else None
        if text is None or not (kind == "bool" or text.isdecimal()):
            return value
        return value.at(
            written_out(text.lower() not in _FALSE_WORDS if kind == "bool" else int(text))
        )
