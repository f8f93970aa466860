"""The objects that a value may be or hold, as they are written, and the SDK's names in a file."""

from collections.abc import Iterator
from itertools import takewhile

from codemods.typescript.dialect import DIALECT
from codemods.typescript.reading import usage
from codemods.typescript.reading.declarations import results_of
from codemods.typescript.reading.file import TypeScriptFile
from codemods.typescript.reading.literals import WORDS, access
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.mappings import keywords
from codemods.typescript.reading.names import is_providers
from codemods.typescript.reading.syntax import FUNCTIONS

_MAX_DEPTH = 12
_CHAINS = ("member_expression", "nested_identifier", "nested_type_identifier")
_MAPPERS = ("map", "flatMap", "apply", "then")  # they give what their callback does
_KEEPERS = ("concat", "filter", "slice")  # they give the elements that they have or are given
_LIFTERS = ("pulumi.output", "pulumi.secret", "pulumi.all", "Promise.resolve", "Object.freeze")


def written_objects(value: Located, depth: int = _MAX_DEPTH) -> Iterator[Located]:
    """Through variables, arrays, conditions, callbacks and the project's functions and callers."""
    if (value := value.bare).kind == "object":
        yield value
        return
    for part in _parts(value, depth) if depth else ():
        yield from written_objects(part, depth - 1)


def has_one_user(code: Located) -> bool:
    """Whether it is part of a variable's value, and just one place reads that variable.

    A type of the project's own that it is declared with is a user too: it names the keys.
    """
    declarator = code.enclosing("variable_declarator")
    if declarator is None or len(declarator.binds) != 1:
        return False
    [definition] = declarator.binds
    casts = (x for x in code.ancestors if x.kind in ("as_expression", "satisfies_expression"))
    types = [definition.annotation, *(x.children[-1] for x in casts if x.children[1:])]
    is_free = all(_is_the_sdks(each) for each in types if each)
    return is_free and len(list(usage.references_to(definition))) == 1 and not _is_handed_on(code)


def _is_handed_on(code: Located, depth: int = _MAX_DEPTH) -> bool:
    """To one of the project's functions, which may read it or declare its keys."""
    for around in takewhile(lambda each: each.kind not in FUNCTIONS, code.ancestors):
        if around.kind == "arguments" and not around.parent.callee.startswith("pulumi."):
            return not is_providers(around.parent.callee)
        if around.kind == "variable_declarator":
            readers = (x for each in around.binds for x in usage.references_to(each))
            return not depth or any(_is_handed_on(each, depth - 1) for each in readers)
    return False


def sdk_names(file: TypeScriptFile, words: tuple[str, ...]) -> Iterator[Located]:
    """The values and types that stand for something of a library whose name starts so."""
    words = tuple(map(DIALECT.name, words))
    taken = ((x.name, x.imported.parts) for x in file.scopes.imports if x.imported)
    names = {name for name, parts in taken if parts and parts[-1].startswith(words)}
    names |= {x.text for x in file.nodes(*WORDS) if x.text.startswith(words)}
    pairs = (x for x in file.nodes("pair_pattern") if x.children[0].text.startswith(words))
    names |= {each.children[-1].text for each in pairs}
    nodes = [x for name in sorted(names) for x in file.scopes.reads(name)]
    nodes += (x for x in file.nodes(*_CHAINS) if x.children[-1].text.startswith(words))
    keyed = (
        x
        for x in file.nodes("subscript_expression")
        if (found := access(x)) and found[1].startswith(words)
    )
    exported = (
        x.children[0] for x in file.nodes("export_specifier") if x.children[0].text in names
    )
    for each in (Located(file, node) for node in dict.fromkeys((*nodes, *keyed, *exported))):
        is_variable = (definition := each.nearest_definition) and definition.value
        is_imported = each.enclosing("import_statement") or _is_required(each)
        if each.qualified_name and not is_variable and not is_imported:
            yield each


def _is_required(name: Located) -> bool:
    """As in `const Bucket = require("@pulumi/aws").s3.Bucket`, whose reads are the names."""
    return any(each.imported for each in name.outer.parent.binds)


def _is_the_sdks(type_: Located) -> bool:
    """Whether it names no keys but those that a provider's SDK does."""
    words = (x for x in type_.within("type_identifier") or [type_] if x.kind == "type_identifier")
    named = (x.parent if x.parent.kind == "nested_type_identifier" else x for x in words)
    paths = (each.qualified_name for each in named)
    is_spelled_out = type_.kind == "object_type" or type_.within("object_type", "literal_type")
    return not is_spelled_out and all(
        is_providers(x) or x.startswith("pulumi.") or (x and "." not in x and ":" not in x)
        for x in paths
    )


def _parts(value: Located, depth: int) -> list[Located]:
    match value.kind:
        case "array" | "spread_element" | "await_expression":
            return value.children
        case "ternary_expression" | "binary_expression":
            return value.sides
        case "call_expression":
            return _results(value)
    if (parameter := value.definition) and parameter.is_parameter:
        return usage.arguments_for(parameter) or []
    if (assigned := usage.assigned_to(value) if value.dotted else None) or not value.access:
        return [*assigned, *(usage.appended_to(value) or ())] if assigned else []
    owner, name = value.access
    entries = (keywords(each).entries.get(name) for each in written_objects(owner, depth // 2))
    return list(filter(None, entries))


def _results(call: Located) -> list[Located]:
    owner, method = call.method
    if call.callee in _LIFTERS:
        return call.members
    if function := usage.function_called(call):
        return results_of(function)
    if method in _KEEPERS:
        return [owner, *(call.members if method == "concat" else ())]
    callbacks = (each.resolved() for each in call.members[:1] if method in _MAPPERS)
    return [x for each in callbacks if each.kind in FUNCTIONS for x in results_of(each)]
