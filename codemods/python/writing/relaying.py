"""Lets the aliases that a function or class is given get to a resource that it makes."""

import libcst as cst

from codemods.engine.findings import Declined, Edit
from codemods.python.reading.declarations import name_of
from codemods.python.reading.located import Located
from codemods.python.reading.mappings import keywords
from codemods.python.sdk.calls import declared_by
from codemods.python.sdk.expressions import python
from codemods.python.sdk.options import RESOURCE_OPTIONS
from codemods.python.sdk.resources import PythonResource
from codemods.python.writing.imports import Imports
from codemods.python.writing.items import Brackets
from codemods.python.writing.options import option_edits
from codemods.python.writing.style import style_of

NEW_PARAMETER = "opts"


def relaying(resource: PythonResource, imports: Imports) -> list[Edit]:
    """A function that takes no options gets `NEW_PARAMETER`. Raises Declined."""
    call, parent = resource.syntax.call, resource.options.get("parent")
    function = call.enclosing(cst.FunctionDef)
    assert function
    # Options that several children share get the aliases once.
    shared = python(parent).parent.parent if parent else call
    at = shared if function.holds(shared) and shared.callee == RESOURCE_OPTIONS else call
    if name := declared_by(function).options:
        if not any(isinstance(each.node, cst.Param) for each in at.lookup(name)):
            raise Declined(f"Hand `{name}` on at {call.file.path}:{call.file.line(call.start)}.")
        return _given_aliases(resource, at, name, imports)
    edits, signature = [_new_parameter(function, imports)], resource.syntax.signature
    is_child = name_of(function) == "__init__" and call.method[1] != "__init__"
    if is_child or resource.syntax.opts or resource.syntax.unread_options or not signature.options:
        return edits + _given_aliases(resource, at, NEW_PARAMETER, imports)
    return edits + Brackets(call).append([f"{signature.options}={NEW_PARAMETER}"])


def _given_aliases(
    resource: PythonResource, at: Located, name: str, imports: Imports
) -> list[Edit]:
    aliases = f"{name}.aliases if {name} else None"
    if at.callee == RESOURCE_OPTIONS and "aliases" not in keywords(at).entries:
        return Brackets(at).append([f"aliases={aliases}"])
    if "aliases" not in resource.options.given:
        return option_edits(resource, "aliases", aliases, imports)
    return option_edits(resource, "aliases", [f"*({name} and {name}.aliases or [])"], imports)


def _new_parameter(function: Located, imports: Imports) -> Edit:
    assert isinstance(function.node, cst.FunctionDef)
    declared, file = function.node.params, function.file
    named = [*declared.params, *declared.kwonly_params]
    words = (each.code for each in function.within(cst.Name) if not _is_keyword(each))
    if (
        NEW_PARAMETER in words
        or not named
        or declared.star_kwarg
        or (declared.star_arg is not cst.MaybeSentinel.DEFAULT and not declared.kwonly_params)
    ):
        place = f"{file.path}:{file.line(function.start)}"
        raise Declined(
            f"Give `{name_of(function)}` at {place} a parameter for options, and hand them on."
        )
    last = named[-1]
    end = file.end(last.default or last.annotation or last.name)
    if not last.annotation:
        return file.edit(end, end, f", {NEW_PARAMETER}=None")
    # In quotes, as `X | None` needs Python 3.10.
    note = f"{imports.name(RESOURCE_OPTIONS)} | None"
    is_usual = " | None" in file.text or "import annotations" in file.text
    return file.edit(
        end, end, f", {NEW_PARAMETER}: {note if is_usual else style_of(file).string(note)} = None"
    )


def _is_keyword(word: Located) -> bool:
    return getattr(word.parent.node, "keyword", None) is word.node
