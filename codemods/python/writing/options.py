"""Adds an option to any resource, without changing an object that others may share."""

import libcst as cst

from codemods.engine.findings import Edit
from codemods.pulumi.editing import Declined
from codemods.python.reading.file import PythonFile
from codemods.python.reading.located import Located
from codemods.python.reading.mappings import keyword_argument, keywords, positional
from codemods.python.reading.scopes import dotted
from codemods.python.sdk.calls import SdkCall, resource_of
from codemods.python.sdk.expressions import python
from codemods.python.sdk.options import RESOURCE_OPTIONS, merge_operands
from codemods.python.sdk.resources import PythonResource
from codemods.python.writing.edits import append_items, is_bracketed, replacement
from codemods.python.writing.imports import Imports
from codemods.python.writing.rendering import Binds, list_code, operand
from codemods.python.writing.style import style_of


def option_edits(
    resource: PythonResource, name: str, code: str | list[str], imports: Imports
) -> list[Edit]:
    """Set a scalar option to `code`, or add elements to a list option. Raises Declined."""
    call, file, opts = resource.syntax, resource.syntax.file, resource.syntax.opts
    keyword = f"{name}={code if isinstance(code, str) else list_code(code)}"
    is_inline = opts is not None and opts.file is file and file.contains(call.call, opts.node)
    if opts and is_inline and (edits := _add_inline(opts, name, code, keyword)):
        return edits
    if isinstance(code, list) and name != "depends_on":
        for value in resource.options.given.get(name, []):
            if isinstance(python(value).located.resolved().node, cst.Tuple):
                raise Declined(f"`{name}` is a tuple, which Pulumi can't merge. Make it a list.")
    cls = imports.name(RESOURCE_OPTIONS)
    ours = f"{cls}({keyword})"
    if opts and is_inline:
        is_none = dotted(opts.node) == "None"
        return _replace(file, opts.node, ours if is_none else f"{cls}.merge({ours}, {opts.code})")
    parameter = call.signature.options
    if parameter is None:
        raise Declined(f"`{resource.type}` takes no options. Give it an `opts` parameter.")
    if not opts and not call.option_spreads:
        return append_items(file, call.call, [f"{parameter}={ours}"])
    spread = _only_spread(call)
    key = style_of(file).string(parameter)
    merged = f"{cls}.merge({ours}, {spread.code}.get({key}))"
    return _replace(file, spread.node, f"{{**{spread.code}, {key}: {merged}}}")


def _add_inline(opts: Located, name: str, code: str | list[str], keyword: str) -> list[Edit] | None:
    """Write into a `ResourceOptions(...)` that this resource alone has."""
    if operands := merge_operands(opts):
        # Later operands win, so a scalar may go only into the first.
        usable = operands[:1] if isinstance(code, str) else operands
        usable.sort(key=lambda side: not _sets(side, name))
        attempts = (_add_inline(side, name, code, keyword) for side in usable)
        return next(filter(None, attempts), None)
    call = opts.node
    if not isinstance(call, cst.Call) or opts.callee != RESOURCE_OPTIONS:
        return None
    existing = keyword_argument(call, name)
    if existing is None:
        may_have_it = name in keywords(opts).entries or keywords(opts).unread
        if may_have_it or len(positional(call)) > 1 or any(arg.star == "*" for arg in call.args):
            return None
        return append_items(opts.file, call, [keyword])
    value = opts.at(existing.value)
    if dotted(value.node) == "None":
        return _replace(opts.file, value.node, keyword.removeprefix(f"{name}="))
    return None if isinstance(code, str) else _extend(value, code)


def _extend(value: Located, elements: list[str]) -> list[Edit] | None:
    node = value.node
    if isinstance(node, cst.List | cst.Tuple) and is_bracketed(node):
        return append_items(value.file, node, elements)
    if resource_of(value):
        return _replace(value.file, node, list_code([value.code, *elements]))
    arms = (node.body, node.orelse) if isinstance(node, cst.IfExp) else ()
    held = value.resolved(despite_mutation=True).node
    is_list = isinstance(held, cst.List | cst.Tuple | cst.ListComp)
    if is_list or (arms and all(isinstance(each, cst.List) for each in arms)):
        unpacked = f"*{operand(value.code, Binds.ATOM) if arms else value.code}"
        return _replace(value.file, node, list_code([unpacked, *elements]))
    return None


def _sets(side: Located, name: str) -> bool:
    return isinstance(side.node, cst.Call) and bool(keyword_argument(side.node, name))


def _only_spread(resource: SdkCall) -> Located:
    """The `**mapping` that may bring options, if it can be read twice and nothing else may."""
    file = resource.file
    bringers = [resource.opts] if resource.opts else resource.option_spreads
    spreads = [arg.value for arg in resource.call.args if arg.star == "**"]
    by_position = {arg.value for arg in positional(resource.call)}
    by_keyword = all(each.node not in by_position for each in bringers)
    if by_keyword and len(spreads) == 1 and dotted(spreads[0]):
        return Located(file, spreads[0])
    raise Declined(
        f"The code doesn't show whether `{bringers[0].excerpt}` holds the options. "
        f"Pass them as `{resource.signature.options}=`."
    )


def _replace(file: PythonFile, node: cst.CSTNode, code: str) -> list[Edit]:
    return [replacement(file, node, code)]
