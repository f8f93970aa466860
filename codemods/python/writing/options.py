"""Adds an option to any resource, without changing an object that others may share."""

import libcst as cst

from codemods.engine.findings import Declined, Edit
from codemods.python.reading.located import Located
from codemods.python.reading.mappings import is_starred, keywords, positional
from codemods.python.sdk.calls import SdkCall, resource_of
from codemods.python.sdk.expressions import python
from codemods.python.sdk.options import RESOURCE_OPTIONS, merge_operands
from codemods.python.sdk.resources import PythonResource
from codemods.python.writing.imports import Imports
from codemods.python.writing.items import Brackets, is_bracketed
from codemods.python.writing.rendering import Binds, list_code, operand
from codemods.python.writing.style import style_of


def option_edits(
    resource: PythonResource,
    name: str,
    code: str | list[str],
    imports: Imports,
    new_parameter: str | None = None,
) -> list[Edit]:
    """Set a scalar option to `code`, or add elements to a list option. Raises Declined."""
    syntax, call, opts = resource.syntax, resource.syntax.call, resource.syntax.opts
    keyword = f"{name}={code if isinstance(code, str) else list_code(code)}"
    if opts and call.holds(opts) and (edits := _add_inline(opts, name, code, keyword)):
        return edits
    if isinstance(code, list) and name != "depends_on":
        for value in resource.options.given.get(name, []):
            if isinstance(python(value).resolved().node, cst.Tuple):
                raise Declined(f"`{name}` is a tuple, which Pulumi can't merge. Make it a list.")
    cls = imports.name(RESOURCE_OPTIONS)
    ours = f"{cls}({keyword})"
    if opts and call.holds(opts):
        return [opts.replaced(ours if opts.code == "None" else f"{cls}.merge({ours}, {opts.code})")]
    if (parameter := syntax.signature.options or new_parameter) is None:
        raise Declined(f"`{resource.type}` takes no options. Give it an `opts` parameter.")
    if not opts and not syntax.unread_options:
        return Brackets(call).append([f"{parameter}={ours}"])
    mapping, key = _only_mapping(syntax), style_of(call.file).string(parameter)
    merged = f"{cls}.merge({ours}, {mapping.code}.get({key}))"
    return [mapping.replaced(f"{{**{mapping.code}, {key}: {merged}}}")]


def argument_edits(resource: PythonResource, name: str, elements: list[str]) -> list[Edit]:
    """Add elements to a list that a call is given, or give it one. Raises Declined."""
    call, given = resource.syntax.call, resource.syntax.parameters
    may_bring = resource.forms.tracer.bringers(map(resource.frame.trace, given.unread), name)
    if (value := given.entries.get(name)) is None and not may_bring:
        return Brackets(call).append([f"{name}={list_code(elements)}"])
    if value and call.holds(value) and value.code == "None":
        return [value.replaced(list_code(elements))]
    if not (edits := value and call.holds(value) and _extend(value, elements)):
        raise Declined(f"The code doesn't show what `{name}` is given. Add the alias to that.")
    return edits


def _add_inline(opts: Located, name: str, code: str | list[str], keyword: str) -> list[Edit] | None:
    """Write into a `ResourceOptions(...)` that this resource alone has."""
    if operands := merge_operands(opts):
        # Later operands win, so a scalar may go only into the first.
        usable = operands[:1] if isinstance(code, str) else operands
        usable.sort(key=lambda side: not _keyword(side, name))
        attempts = (_add_inline(side, name, code, keyword) for side in usable)
        return next(filter(None, attempts), None)
    if opts.callee != RESOURCE_OPTIONS:
        return None
    if (value := _keyword(opts, name)) is None:
        given = keywords(opts, ["parent"])
        may_have_it = name in given.entries or given.unread or len(positional(opts)) > 1
        return None if may_have_it else Brackets(opts).append([keyword])
    if value.code == "None":
        return [value.replaced(keyword.removeprefix(f"{name}="))]
    return None if isinstance(code, str) else _extend(value, code)


def _extend(value: Located, elements: list[str]) -> list[Edit] | None:
    if isinstance(value.node, cst.List | cst.Tuple) and is_bracketed(value):
        return Brackets(value).append(elements)
    if resource_of(value):
        return [value.replaced(list_code([value.code, *elements]))]
    is_choice = isinstance(value.node, cst.IfExp)
    arms = value.sides if is_choice else [value.resolved(despite_mutation=True)]
    if all(isinstance(each.node, cst.List | cst.Tuple | cst.ListComp) for each in arms):
        return [value.replaced(list_code([f"*{operand(value.code, Binds.ATOM)}", *elements]))]
    return None


def _keyword(call: Located, name: str) -> Located | None:
    """The argument, if it is written in the call."""
    value = keywords(call).entries.get(name) if isinstance(call.node, cst.Call) else None
    return value if value in call.members else None


def _only_mapping(resource: SdkCall) -> Located:
    """The `**mapping` that may bring options, if it can be read twice and nothing else may."""
    bringers = [resource.opts] if resource.opts else resource.unread_options
    by_position = positional(resource.call)
    match [each for each in resource.call.members if is_starred(each) and each not in by_position]:
        case [mapping] if mapping.dotted and not any(each in by_position for each in bringers):
            return mapping
    raise Declined(
        f"The code doesn't show whether `{bringers[0].excerpt}` holds the options. "
        f"Pass them as `{resource.signature.options}=`."
    )
