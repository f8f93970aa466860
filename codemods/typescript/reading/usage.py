"""Across a program's files: who uses a definition, and what a parameter or variable is given."""

from collections.abc import Iterator

from codemods.gathering import grouped
from codemods.pulumi.adapter.files import per_file
from codemods.typescript.reading.declarations import (
    Parameter,
    ancestry,
    class_with,
    is_getter,
    is_super_call,
    method_of,
    name_of,
    parameters_of,
    results_of,
)
from codemods.typescript.reading.exports import WHOLE
from codemods.typescript.reading.file import TypeScriptFile
from codemods.typescript.reading.located import Definition, Located
from codemods.typescript.reading.mappings import Keywords, is_spread, keywords
from codemods.typescript.reading.origins import Own, exported
from codemods.typescript.reading.scopes import class_around
from codemods.typescript.reading.syntax import CALLS, CLASSES, FUNCTIONS

_MAX_DEPTH = 4
_NAMELESS = ("default", WHOLE)
_TESTS = ("if_statement", "ternary_expression")


def references_to(definition: Definition) -> Iterator[Located]:
    """Reads of a variable, function, class or field, here and in the files that import it."""
    file = definition.file
    own = [Located(file, use) for use in file.scopes.uses(definition.binding)]
    yield from own
    if "." in definition.name:
        reads = attributes_named(file, definition.name.removeprefix("this."))
    else:
        reads = _reads_from_afar(definition)
    for read in dict.fromkeys(reads):
        if read not in own and definition in (read.definitions or fields(read)):
            yield read


def attributes_named(home: TypeScriptFile, word: str) -> Iterator[Located]:
    """Each `thing.word`, wherever something from that file may be used."""
    for file in _files_with(home, word):
        yield from (Located(file, node) for node in file.scopes.attributes(word))


def methods_named(home: TypeScriptFile, name: str) -> list[Located]:
    """Of any class or object in the program."""
    files = dict.fromkeys((home, *home.files.having((name,)))) if name else ()
    return [each for file in files for each in _methods_in(file).get(name, ())]


@per_file
def _methods_in(file: TypeScriptFile) -> dict[str, list[Located]]:
    functions = (Located(file, node) for node in file.nodes(*FUNCTIONS))
    return grouped((name_of(x), x) for x in functions if x.kind != "function_declaration")


def _files_with(home: TypeScriptFile, word: str) -> Iterator[TypeScriptFile]:
    program = home.program
    others = program.users_of(home.path, word) if program.is_shared(home.path) else ()
    return home.files.parsed(dict.fromkeys((home.path, *program.paths_with((word,)), *others)))


def _reads_from_afar(definition: Definition) -> Iterator[Located]:
    """Those of each name under which it is exported, or passed on."""
    home = definition.file
    is_in_namespace = definition.place.statement.parent.parent.kind == "internal_module"
    names = [
        (home, x) for x in (*_exports_of(home, definition), *[definition.name] * is_in_namespace)
    ]
    for exporter, name in names:
        is_nameless = name in _NAMELESS
        for file in importers_of(exporter) if is_nameless else _files_with(home, name):
            imports = file.scopes.imports
            words = (
                x.name for x in imports if is_nameless or (x.imported and name in x.imported.parts)
            )
            nodes = [read for word in words for read in file.scopes.reads(word)]
            yield from (Located(file, x) for x in (*nodes, *file.scopes.attributes(name)))
            further = ((file, each) for each in _exports_of(file, definition))
            names += [each for each in further if each not in names]


def _exports_of(file: TypeScriptFile, definition: Definition) -> list[str]:
    if definition.place.function.kind != "program":
        return []
    origins = ((name, exported(file, name)) for name in file.exports.named)
    return [x for x, found in origins if isinstance(found, Own) and definition.binding in found[1]]


@per_file
def importers_of(file: TypeScriptFile) -> list[TypeScriptFile]:
    """In the whole project, but for tests."""
    imported = file.program.folders.imported
    paths = (x for x in file.program.users_of(file.path, "") if file.path in imported(x))
    return list(file.files.parsed(paths))


def fields(value: Located) -> list[Definition]:
    """For `thing.x`, where `thing` is of one of the project's classes, all that binds `x`."""
    if not ((found := value.access) and (cls := class_of(found[0]))):
        return []
    return [field for each in ancestry(cls) for field in each.own(f"this.{found[1]}")]


def member(value: Located) -> Definition | None:
    """The one of `fields` that gives it a value."""
    found = fields(value)
    valued = [each for each in found if not each.is_null] or found
    return valued[0] if len(valued) == 1 else None


def function_called(call: Located) -> Located | None:
    """The project's own function, method or constructor that a call runs."""
    callee = call.called
    if callee is None:
        return None
    if is_super_call(call) or call.kind == "new_expression":
        cls = class_of(callee) if is_super_call(call) else callee
        return method_of(ancestry(cls), "constructor") if cls else None
    target = callee.resolved()
    if target.kind not in FUNCTIONS and (found := target.access):
        target = _method(*found) or target
    return Located(target.file, target.node) if target.kind in FUNCTIONS else None


def _method(owner: Located, name: str) -> Located | None:
    if (held := owner.resolved()).kind == "object":
        given = keywords(held)
        entry = None if name in given.overridable else given.entries.get(name)
        return entry and entry.resolved()
    cls = class_of(owner)
    return method_of(ancestry(cls), name) if cls else None


def definition_run_by(function: Located) -> Located:
    """What a caller names to run it: for a constructor, the class."""
    return (name_of(function) == "constructor" and class_with(function)) or function


def definitions_of(declared: Located) -> list[Definition]:
    """The names that a function or a class is given where it is written."""
    holder = declared.outer.parent
    named = [*declared.binds, *(x for x in holder.binds if x.value == declared.outer)]
    exports = (x for each in declared.file.exports.named.values() for x in each)
    given = (x for x in exports if x.value and x.value.bare is declared.node)
    return list(dict.fromkeys([*named, *(Definition(declared.file, each) for each in given)]))


def calls_of(function: Located) -> tuple[list[Located], bool]:
    """Its calls, or the reads of a getter; and whether it is also handed around."""
    named = definition_run_by(function)
    uses = [use for each in definitions_of(named) for use in references_to(each)]
    holder = named if named.kind == "method_definition" else named.outer.parent
    if holder.parent.kind in ("class_body", "object"):
        reads = attributes_named(function.file, name_of(function))
        uses += [x for x in reads if (y := x.access) and _is(_method(*y), function)]
    elif not definitions_of(named):
        uses = [named]
    if is_getter(function):
        return uses, False
    calls, is_handed_around = [], False
    for use in (uses := list(dict.fromkeys(uses))):
        around = use.outer.parent
        if around.kind in CALLS and around.called == use:
            calls.append(around)
        elif around.kind == "extends_clause":
            heir = around.parent.parent
            if constructor := method_of([heir], "constructor"):
                calls += filter(is_super_call, constructor.within("call_expression"))
            else:
                found = (x for each in definitions_of(heir) for x in references_to(each))
                uses += [each for each in found if each not in uses]
        elif not _only_names(use):
            is_handed_around = True
    return calls, is_handed_around


def _is(found: Located | None, code: Located) -> bool:
    return found is not None and found.node is code.node


def _only_names(use: Located) -> bool:
    """In a type, a test of a type, a static field's name, or an export that is followed."""
    around = use.outer.parent
    is_field = around.access and use.outer.node.field == "object" and use.resolved().kind in CLASSES
    if is_field and around.outer.node.field not in ("function", "object"):
        return True
    exports = (x for each in use.file.exports.named.values() for x in each)
    return (
        use.kind in ("type_identifier", "nested_type_identifier")
        or around.kind == "type_query"
        or around.operator == "instanceof"
        or any(each.value and each.value.bare is use.node for each in exports)
    )


def passed(call: Located, function: Located) -> Keywords[Located]:
    """A call's arguments by parameter. A spread, and all after it, is unread."""
    found, given = Keywords[Located](), call.members
    names = [each.name for each in parameters_of(function) if not each.is_rest]
    for index, (name, value) in enumerate(zip(names, given, strict=False)):
        if is_spread(value):
            found.unread += given[index:]
            break
        found.entries[name] = value
    return found


def parameter_of(definition: Definition) -> Parameter | None:
    """The one that it is, or is a part of."""
    declared = parameters_of(definition.place.function)
    return next((each for each in declared if each.place.node is definition.node), None)


def arguments_for(parameter: Definition) -> list[Located] | None:
    """All that the program passes for a parameter, or None if the code doesn't show it.

    A call that leaves it out gives its default, or a made-up `undefined`.
    """
    declared = parameter_of(parameter)
    found, keys = declared and passed_for(declared.place), parameter.binding.keys
    if found is None or keys is None:
        return None
    for key in keys:
        objects = [each.resolved() for each in found]
        if any(each.kind != "object" or keywords(each).unread for each in objects):
            return None
        found = [keywords(each).entries.get(key) or _undefined(each) for each in objects]
    return found


def passed_for(parameter: Located) -> list[Located] | None:
    """Likewise, but of a pattern as a whole."""
    known = _known_arguments(parameter.file)
    if parameter not in known:
        known[parameter] = None  # finding a method's callers may lead back to its parameter
        known[parameter] = _passed_for(parameter)
    return known[parameter]


@per_file
def _known_arguments(file: TypeScriptFile) -> dict[Located, list[Located] | None]:
    return {}


def _passed_for(place: Located) -> list[Located] | None:
    function = place.function
    parameter = next(x for x in parameters_of(function) if x.place.node is place.node)
    calls, is_handed_around = calls_of(function)
    given = {call: passed(call, function) for call in calls}
    if parameter.is_rest or is_handed_around or not calls or any(x.unread for x in given.values()):
        return None
    default = parameter.default
    values = (x.entries.get(parameter.name) or default or _undefined(at) for at, x in given.items())
    return list(dict.fromkeys(filter(None, (default, *values))))


def _undefined(at: Located) -> Located:
    node = at.file.grafted("undefined", at.node)
    assert node
    return at.at(node)


def class_of(value: Located, depth: int = _MAX_DEPTH) -> Located | None:
    """The project's class that a value is, or is an object of."""
    value = value.resolved(despite_mutation=True)
    if value.kind in ("this", "super"):
        own = class_around(value.node)
        classes = ancestry(value.at(own))[value.kind == "super" :] if own else []
        return classes[0] if classes else None
    if value.kind in CLASSES or value.kind == "new_expression":
        return next(iter(ancestry(value.called or value)), None)
    if not depth or value in (asked := _being_classified(value.file)):
        return None
    asked.add(value)
    try:
        return next(filter(None, (class_of(x, depth - 1) for x in _hints(value))), None)
    finally:
        asked.remove(value)


@per_file
def _being_classified(file: TypeScriptFile) -> set[Located]:
    return set()


def _hints(value: Located) -> Iterator[Located]:
    """The types that it is declared with, and the values that it is given."""
    if value.kind in ("await_expression", "ternary_expression"):
        yield from value.sides
    elif function := function_called(value):
        yield from results_of(function)
    for each in value.definitions or fields(value):
        if each.annotation and each.binding.keys == ():
            yield from _alternatives(each.annotation)
        elif each.is_parameter:
            yield from arguments_for(each) or ()
        if each.value:
            yield each.value


def _alternatives(annotation: Located) -> list[Located]:
    if annotation.kind == "union_type":
        return [each for side in annotation.children for each in _alternatives(side)]
    return (
        [annotation.get("name") or annotation]
        if annotation.kind == "generic_type"
        else [annotation]
    )


def assigned_to(variable: Located) -> list[Located] | None:
    """What it may have been assigned; None if it may be a parameter, a loop's item or the like.

    A declaration without a value is left out.
    """
    given = [each for each in variable.definitions if not each.is_blank]
    values = [each.value for each in given if each.value]
    return values if values and len(values) == len(given) else None


def appended_to(variable: Located) -> list[Located] | None:
    """The arguments of each `variable.push(...)`; None if it is changed in any other way."""
    added = []
    for change in dict.fromkeys(x for each in variable.definitions for x in each.mutations):
        owner, method = change.parent.method
        if method != "push" or not any(owner.dotted == x.name for x in variable.definitions):
            return None
        added += change.parent.members
    return None if any(map(is_spread, added)) else added


def has_one_reader(variable: Located) -> bool:
    """Whether nothing but this read looks into the variable; testing it and pushing are fine."""
    definitions = variable.definitions
    uses = (use for each in definitions for use in references_to(each))
    is_here = all(x.file is variable.file and not _exports_of(x.file, x) for x in definitions)
    return is_here and all(x.node is variable.node.bare or _ignores_content(x) for x in uses)


def _ignores_content(use: Located) -> bool:
    around = use.outer.parent
    if around.kind in _TESTS:
        return use.outer.node.field == "condition"
    return bool((found := around.access) and found[1] in ("push", "length"))
