"""What pydantic and dataclasses run when an object is made, besides its constructor."""

from collections.abc import Iterator

import libcst as cst

from codemods.python.reading.declarations import method_of, parameters_of
from codemods.python.reading.located import Located, per_node
from codemods.python.reading.mappings import keywords, positional

_AFTER_INIT = ("__post_init__", "__attrs_post_init__", "model_post_init")


def is_model(classes: list[Located]) -> bool:
    return any(x.qualified_name.startswith("pydantic") for cls in classes for x in cls.members)


def late_hooks(classes: list[Located]) -> Iterator[Located]:
    """The methods that run once the fields are set."""
    yield from filter(None, (method_of(classes, name) for name in _AFTER_INIT))
    validators = _decorated(classes, "model_validator")
    yield from (method for method, decorator in validators if _mode(decorator) == "after")


def field_validators(classes: list[Located], field: str) -> list[tuple[Located, str]] | None:
    """In order, each with the parameter that takes the value. None if more may set the field."""
    for method, decorator in _decorated(classes, "model_validator", "root_validator"):
        if _mode(decorator) != "after" and field in _keys_set_in(method):
            return None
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
