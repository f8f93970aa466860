"""What pydantic and dataclasses run when an object is made, besides its constructor."""

from collections.abc import Iterator

import libcst as cst

from codemods.python.reading.declarations import fields_of, method_of, parameters_of
from codemods.python.reading.located import Located, per_node
from codemods.python.reading.mappings import keywords, positional

FIELD_MAKERS = ("pydantic.Field", "pydantic.v1.Field", "dataclasses.field", "attrs.field")
_CHANGING = ("to_lower", "to_upper", "anystr_lower", "anystr_upper", "Validator(")
_FILLING = ("alias_generator", "validate_default", "validate_all", "BaseSettings", "AliasChoices")
_AFTER_INIT = ("__post_init__", "__attrs_post_init__", "model_post_init")


def is_model(classes: list[Located]) -> bool:
    return any(x.qualified_name.startswith("pydantic") for cls in classes for x in cls.members)


def late_hooks(classes: list[Located]) -> Iterator[Located]:
    """The methods that run once the fields are set."""
    yield from filter(None, (method_of(classes, name) for name in _AFTER_INIT))
    validators = _decorated(classes, "model_validator")
    yield from (method for method, decorator in validators if _mode(decorator) == "after")


def positional_fields(classes: list[Located]) -> list[str]:
    def is_positional(name: str, note: str) -> bool:
        values = (each.value for cls in classes for each in cls.own(name))
        given = next((keywords(x).entries for x in values if x and x.callee in FIELD_MAKERS), {})
        flags = {key: value.code for key, value in given.items()}
        return (
            "ClassVar" not in note
            and flags.get("kw_only") != "True"
            and flags.get("init") != "False"
        )

    return [name for name, note in fields_of(classes).items() if is_positional(name, note)]


def hazards(classes: list[Located], field: str, is_given: bool) -> list[Located]:
    """The code that may give a model's field another value, in a way that isn't followed."""
    if not is_model(classes):
        return []
    words = _CHANGING if is_given else (*_CHANGING, *_FILLING)
    found = [
        code
        for cls in classes
        for concerns, code in _settings(cls)
        if concerns in (None, field) and any(word in code.code for word in words)
    ]
    validators = _decorated(classes, "model_validator", "root_validator")
    early = (method for method, decorator in validators if _mode(decorator) != "after")
    return found + [
        x
        for method in early
        if field in _keys_set_in(method)
        for x in method.within(cst.Assign, cst.Call, cst.Return)
    ]


@per_node
def _settings(cls: Located) -> list[tuple[str | None, Located]]:
    """Its bases, its config and the parts of its fields, each with the field that it is about."""
    found: list[tuple[str | None, Located]] = [(None, base) for base in cls.members]
    found += [(None, cls.at(each)) for each in getattr(cls.node, "keywords", ())]
    found += [
        (None, each.value or each.place) for x in ("model_config", "Config") for each in cls.own(x)
    ]
    for field in cls.file.within(cls.node, cst.AnnAssign):
        note = cls.at(field.annotation.annotation)
        parts = [
            note,
            *(x.resolved() for x in note.reads),
            *map(cls.at, filter(None, [field.value])),
        ]
        found += [
            (cls.file.code(field.target), x) for x in parts if type(x.node) is not cst.ClassDef
        ]
    return found


def field_validators(classes: list[Located], field: str) -> list[tuple[Located, str]]:
    """In order, each with the parameter that takes the value."""
    found = [
        (_mode(decorator) != "before", method, parameter)
        for method, decorator in _decorated(classes, "field_validator", "validator")
        if {field, "*"} & {each.string for each in positional(decorator)}
        for parameter in [x for x in parameters_of(method)[0] if x not in ("cls", "self")][:1]
    ]
    return [(method, parameter) for _, method, parameter in sorted(found, key=lambda x: x[0])]


def _decorated(classes: list[Located], *names: str) -> Iterator[tuple[Located, Located]]:
    """Each method with its decorator."""
    found = (each for cls in reversed(classes) for each in _decorators(cls))
    return ((given.parent.parent, given) for name, given in found if name in names)


@per_node
def _decorators(cls: Located) -> list[tuple[str, Located]]:
    given = (cls.at(each.decorator) for each in cls.file.within(cls.node, cst.Decorator))
    return [((each.callee or each.qualified_name).rpartition(".")[2], each) for each in given]


@per_node
def _mode(decorator: Located) -> str | None:
    mode = keywords(decorator).entries.get("mode") if decorator.callee else None
    return mode.string if mode else None


@per_node
def _keys_set_in(method: Located) -> set[str | None]:
    """The text in it, but for the keys that it only reads."""
    read = [x for call in method.within(cst.Call) if call.method[1] == "get" for x in call.members]
    return {each.string for each in method.within(cst.SimpleString) if each not in read}
