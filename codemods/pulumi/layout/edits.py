"""Edits to calls and collections that leave the code around them well laid out."""

from collections.abc import Iterable, Sequence

import libcst as cst

from codemods.engine.findings import Edit
from codemods.pulumi.layout.containers import Bracketed, Container, is_bracketed
from codemods.pulumi.layout.formatting import Formattable, format_item, format_statement
from codemods.pulumi.python.file import PythonFile

Change = tuple[cst.CSTNode, list[Edit]]
"""A node, and edits inside it that take no care of layout."""


def replace(file: PythonFile, node: cst.CSTNode, code: str) -> list[Edit]:
    """Put `code`, laid out in any way, in the place of an expression."""
    return laid_out(file, [replacement(file, node, code)])


def replacement(file: PythonFile, node: cst.CSTNode, code: str) -> Change:
    return node, [Edit(file.path, file.start(node), file.end(node), code)]


def removal(file: PythonFile, node: Bracketed, doomed: Iterable[cst.CSTNode]) -> Change:
    """Take items out of a call or collection, with the comments that `comments_of` gives."""
    container = Container.of(file, node)
    indexes = sorted(container.items.index(item) for item in doomed)
    kept = [item for index, item in enumerate(container.items) if index not in indexes]
    edits = _coalesced(_removal(file, container, index, indexes) for index in indexes)
    # A lone argument needs no lines of its own.
    if isinstance(node, cst.Call) and len(kept) == 1 and "\n" not in file.code(kept[0]):
        comments = file.comments(container.opening, container.closing)
        head = file.text[file.line_start(container.opening) : container.opening]
        tail = file.text[container.closing : file.line_end(container.closing)]
        fits = file.style.fits(head + file.code(kept[0]) + tail)
        if fits and all(any(e.start <= at < e.end for e in edits) for at, _ in comments):
            before = Edit(file.path, container.opening, file.start(kept[0]), "")
            return node, [before, Edit(file.path, file.end(kept[0]), container.closing, "")]
    return node, edits


def laid_out(file: PythonFile, changes: Iterable[Change]) -> list[Edit]:
    """The edits for changes that don't overlap, though they may share a line."""
    by_unit: dict[cst.CSTNode, list[Change]] = {}
    units = ((_layout_unit(file, change[0]) or change[0], change) for change in changes)
    for unit, change in sorted(units, key=lambda pair: (file.start(pair[0]), -file.end(pair[0]))):
        last = next(reversed(by_unit), unit)
        by_unit.setdefault(last if file.contains(last, unit) else unit, []).append(change)
    edits = []
    for unit, group in by_unit.items():
        is_settled = all(_drops_whole_lines(file, *change) for change in group)
        together = not is_settled and _reflowed(file, unit, [e for _, raw in group for e in raw])
        edits += together or [edit for change in group for edit in _in_place(file, *change)]
    return edits


def append_items(file: PythonFile, node: Bracketed, codes: Sequence[str]) -> list[Edit]:
    """Add arguments to a call, or elements to a collection; before a final `**spread`."""
    container = Container.of(file, node)
    items = container.items
    index = len(items)
    while index and getattr(items[index - 1], "star", "") == "**":
        index -= 1
    on_own_lines = [item for item in items if file.starts_line(file.start(item))]
    is_hugged = on_own_lines == list(items[:1]) and not container.has_trailing_comma
    if on_own_lines and not is_hugged:
        indentation = file.indentation(file.start(on_own_lines[-1]))
        return _insert_lines(file, node, container, index, codes, indentation)
    inline = _insert_inline(file, node, container, index, ", ".join(codes))
    if edits := _reflowed(file, node, [inline]):
        return edits
    if is_hugged and items and file.starts_line(container.closing):
        return _wrapped(file, node, spliced(file, node, [inline]))
    if on_own_lines:
        indentation = file.indentation(file.start(on_own_lines[-1]))
        return _insert_lines(file, node, container, index, codes, indentation)
    return _wrapped_in_place(file, node, [inline])


def comments_of(file: PythonFile, item: cst.CSTNode) -> list[tuple[int, str]]:
    """The comments above an item of a call or collection, and the one that ends its line."""
    parent = file.parent(item)
    if not is_bracketed(parent):
        return []
    assert isinstance(parent, Bracketed)
    container = Container.of(file, parent)
    index = container.items.index(item)
    beside = container.comments_beside(index) if file.starts_line(file.start(item)) else []
    return [*container.comments_above(index), *beside]


def spliced(file: PythonFile, node: cst.CSTNode, edits: Iterable[Edit]) -> str:
    """The node's code, with edits that lie inside it."""
    parts, cursor = [], file.start(node)
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        parts += [file.text[cursor : edit.start], edit.text]
        cursor = edit.end
    return "".join(parts) + file.text[cursor : file.end(node)]


def _insert_inline(
    file: PythonFile, node: Bracketed, container: Container, index: int, code: str
) -> Edit:
    if index:
        offset, text = file.end(container.items[index - 1]), f", {code}"
        if isinstance(node, cst.Tuple) and len(container.items) == 1:
            return Edit(file.path, offset, container.comma_after(node.elements[0]) or offset, text)
    elif container.items:
        offset, text = file.start(container.items[0]), f"{code}, "
    else:
        offset, text = container.opening, code + "," * isinstance(node, cst.Tuple)
    return Edit(file.path, offset, offset, text)


def _insert_lines(
    file: PythonFile,
    node: Bracketed,
    container: Container,
    index: int,
    codes: Sequence[str],
    indentation: str,
) -> list[Edit]:
    in_dict = isinstance(node, cst.Dict)
    laid_out = (format_item(code, file.style, indentation, ",", in_dict=in_dict) for code in codes)
    text = ",".join(f"\n{indentation}{code}" for code in laid_out)
    gap_start, gap_end = container.gap(index)
    comma = container.comma_after(container.items[index - 1]) if index else gap_start
    line_end = file.line_end(comma or gap_start)
    if line_end >= gap_end:
        edit = f",{text}" if index else f"{text},"
        return [Edit(file.path, gap_start, gap_start, edit)]
    if comma:
        return [Edit(file.path, line_end, line_end, f"{text},")]
    return [Edit(file.path, gap_start, line_end, f",{file.text[gap_start:line_end]}{text}")]


def _removal(file: PythonFile, container: Container, index: int, doomed: list[int]) -> Edit:
    item = container.items[index]
    above = container.comments_above(index)
    start = above[0][0] if above else file.start(item)
    end = container.comma_after(item) or file.end(item)
    if container.has_own_lines(index):
        start, end = file.line_start(start), file.line_end(end) + 1
        above_it, below_it = file.line_start(start - 1), file.line_end(end)
        ends_paragraph = not file.text[end:below_it].strip() or item is container.items[-1]
        if ends_paragraph and not file.text[above_it:start].strip():
            start = above_it
        return Edit(file.path, start, end, "")
    following = container.gap(index + 1)[1]
    is_tail = all(later in doomed for later in range(index, len(container.items)))
    if not is_tail and (file.starts_line(start) or following <= file.line_end(end)):
        return Edit(file.path, start, following, "")
    # Take the comma before it, unless that would pull the bracket into a comment.
    previous = container.gap(index)[0]
    if index and not container.comments_beside(index - 1):
        return Edit(file.path, previous, file.end(item), "")
    return Edit(file.path, start, end, "")


def _coalesced(removals: Iterable[Edit]) -> list[Edit]:
    merged: list[Edit] = []
    for edit in removals:
        if merged and edit.start <= merged[-1].end:
            last = merged.pop()
            edit = Edit(edit.path, min(last.start, edit.start), max(last.end, edit.end), "")
        merged.append(edit)
    return merged


def _reflowed(file: PythonFile, node: cst.CSTNode, edits: list[Edit]) -> list[Edit] | None:
    """The edits as one that lays out the lines around them anew, if ruff laid those out."""
    unit = _layout_unit(file, node)
    if unit is None:
        return None
    old, new = file.code(unit), spliced(file, unit, edits)
    if _formatted(file, unit, old) != old and ("\n" in old or _fits(file, unit, new)):
        return None
    return [Edit(file.path, file.start(unit), file.end(unit), _formatted(file, unit, new))]


def _drops_whole_lines(file: PythonFile, node: cst.CSTNode, edits: list[Edit]) -> bool:
    """From a call or collection that its trailing comma keeps one item to a line."""
    if not isinstance(node, Bracketed) or not file.style.settings.magic_trailing_comma:
        return False
    container = Container.of(file, node)
    return (
        container.has_trailing_comma
        and any(
            all(not e.start <= file.start(item) < e.end for e in edits) for item in container.items
        )
        and all(
            not e.text and file.text[e.start - 1] == file.text[e.end - 1] == "\n" for e in edits
        )
    )


def _in_place(file: PythonFile, node: cst.CSTNode, edits: list[Edit]) -> list[Edit]:
    if (edits[0].start, edits[0].end) != (file.start(node), file.end(node)):
        return edits
    is_multiline = "\n" in edits[0].text and file.code(node) not in edits[0].text
    return (
        _wrapped(file, node, edits[0].text)
        if is_multiline
        else _wrapped_in_place(file, node, edits)
    )


def _wrapped_in_place(file: PythonFile, node: cst.CSTNode, edits: list[Edit]) -> list[Edit]:
    """In code laid out by hand, wrap just the changed node, and only if it no longer fits."""
    new = spliced(file, node, edits)
    if _fits(file, node, new) or file.enclosing(node, cst.FormattedString):
        return edits
    if "\n" in file.code(node) and isinstance(node, cst.Call) and edits[0].start > file.start(node):
        return edits
    return _wrapped(file, node, new)


def _wrapped(file: PythonFile, node: cst.CSTNode, new: str) -> list[Edit]:
    before, after = _line_around(file, node)
    code = format_item(new, file.style, before, after.partition("#")[0].rstrip())
    return [Edit(file.path, file.start(node), file.end(node), code)]


def _layout_unit(file: PythonFile, node: cst.CSTNode) -> cst.CSTNode | None:
    """The smallest item or statement around the node whose layout affects nothing else."""
    for each in (node, *file.ancestors(node)):
        parent = file.parent(each)
        if isinstance(parent, cst.SimpleStatementLine):
            return each if isinstance(each, Formattable) and len(parent.body) == 1 else None
        if isinstance(parent, Bracketed) and is_bracketed(parent):
            container = Container.of(file, parent)
            is_item = container.has_trailing_comma and each in container.items
            if is_item and container.has_own_lines(container.items.index(each)):
                return each
    return None


def _formatted(file: PythonFile, unit: cst.CSTNode, code: str) -> str:
    before, after = _line_around(file, unit)
    _, mark, comment = after.partition("#")
    if isinstance(unit, Formattable):
        return format_statement(code, file.style, before, mark + comment)
    in_dict = isinstance(file.parent(unit), cst.Dict)
    return format_item(code, file.style, before, ",", mark + comment, in_dict=in_dict)


def _line_around(file: PythonFile, node: cst.CSTNode) -> tuple[str, str]:
    start, end = file.start(node), file.end(node)
    return file.text[file.line_start(start) : start], file.text[end : file.line_end(end)]


def _fits(file: PythonFile, node: cst.CSTNode, code: str) -> bool:
    before, after = _line_around(file, node)
    return file.style.fits(before + code + after.partition("#")[0].rstrip())
