"""Applies edits, and breaks the lines that they made too long, as the file breaks its others."""

from collections.abc import Callable, Iterable

from codemods.engine.findings import Edit, splice
from codemods.engine.source import Source
from codemods.errors import FileError
from codemods.typescript.reading.file import TypeScriptFile
from codemods.typescript.reading.literals import dotted
from codemods.typescript.reading.syntax import CALLS, FUNCTIONS, Node
from codemods.typescript.writing.directives import directives_on
from codemods.typescript.writing.draft import Draft
from codemods.typescript.writing.items import LISTINGS
from codemods.typescript.writing.margins import STRINGS, indentation, margin_of, moved
from codemods.typescript.writing.style import Style, is_open, style_of
from hcl_rewrite.edits import in_order

_COLLECTIONS = ("object", "array")
_SPREADING = (*_COLLECTIONS, "arguments")  # in any other, no comma may follow `...rest`
_BRACKETED = (*LISTINGS, "statement_block")
_NAMINGS = ("pair", "variable_declarator", "assignment_expression")
_CASTS = ("as_expression", "satisfies_expression")


def laid_out(file: TypeScriptFile, edits: Iterable[Edit]) -> str:
    ordered, style = in_order(edits), style_of(file)
    text, changes, growth = splice(file.text, ordered), [], 0
    for edit in ordered:
        start = edit.start + growth
        growth += len(edit.text) - (edit.end - edit.start)
        # A line that its author let run on may run further.
        is_shorter = 0 < len(edit.text) <= edit.end - edit.start
        reach = file.line_end(edit.start) if is_shorter else edit.start
        was_long = reach - file.line_start(edit.start) > style.width
        if "\n" in edit.text or not was_long:
            changes.append((start, start + len(edit.text)))
    try:
        after = Draft(Source(file.path, text), changes)
    except FileError:
        return text  # The engine refuses it, and names the fix.
    return _Layout(after, style).text(after.module, "", 0)


class _Layout:
    """Each method is given the line so far, and the width of what must follow on the last one."""

    def __init__(self, file: Draft, style: Style) -> None:
        self._file, self._style = file, style
        self._known: dict[tuple[Node, str, int], str] = {}

    def text(self, node: Node, line: str, after: int) -> str:
        if (key := (node, line, after)) not in self._known:
            self._known[key] = self._text(node, line, after)
        return self._known[key]

    def _text(self, node: Node, line: str, after: int) -> str:
        file, code = self._file, self._file.code(node)
        is_in_place = file.text[file.line_start(node.start) : node.start] == line
        last = node.end if node.kind == "program" else file.line_end(node.end)
        around = (file.line_start(node.start), last + 1)
        # Without a formatter, only what stands next to a change makes room for it.
        if self._style.hugs and node.parent:
            around = (
                (node.parent.start, node.parent.end)
                if node.kind == "object"
                else (node.start, node.end)
            )
        is_touched = self._file.is_changed(*around)
        if node.kind in STRINGS or (is_in_place and not is_touched):
            return code
        fits = self._fits(line + code, after) and not self._is_table(node)
        if "\n" not in code and (fits or self._follows_lined_up_code(node)):
            return code
        breaker = self._breaker(node)
        if breaker is None or self._file.has_comments(node) or self._is_held(node):
            return self._kept(node, line, after)
        return breaker(node, line, after)

    def _breaker(self, node: Node) -> Callable[[Node, str, int], str] | None:
        if node.kind in LISTINGS and node.children:
            return self._listing
        if node.kind in _NAMINGS and node.children[1:] and not self._style.hugs:
            return self._naming
        is_redone = self._style.is_formatted and self._file.is_changed(node.start, node.end)
        if self._file.is_split(node):
            return self._choice if is_redone and node.kind == "ternary_expression" else None
        if node.kind == "call_expression":
            return self._calls if is_redone and "\n" not in self._file.code(node) else None
        if node.kind == "arrow_function":
            body = node.children[-1]
            is_call = self._style.hugs and body.kind in CALLS and self._file.within(body, "object")
            return None if is_call or self._is_huggable(body) else self._arrow
        return {"ternary_expression": self._choice, "binary_expression": self._chain}.get(node.kind)

    def _kept(self, node: Node, line: str, after: int) -> str:
        """With its own breaks as they are."""
        file, parts, position = self._file, [], node.start
        old, new = margin_of(file.text[file.line_start(position) : position]), margin_of(line)
        for child in (*node.children, None):
            first, *later = file.text[position : child.start if child else node.end].split("\n")
            if later and old != new:
                ends = (x and moved(x, old, new) for x in later[:-1])
                later = [*ends, moved(later[-1], old, new)]
            parts.append("\n".join((first, *later)))
            line = (line + parts[-1]).rpartition("\n")[2]
            if child:
                parts.append(self.text(child, line, self._following(child, node, after)))
                line, position = (line + parts[-1]).rpartition("\n")[2], child.end
        return "".join(parts)

    def _following(self, child: Node, node: Node, after: int) -> int:
        """The width from its end to the next place where a line may break."""
        file = self._file
        end = min(node.end, file.line_end(child.end))
        end = min([end, *(at for at, _ in file.comments(child.end, end))])
        later = (x for each in node.children if child.end <= each.start < end for x in each.walk())
        if brackets := next((x for x in later if x.kind in _BRACKETED and x.children), None):
            return min(brackets.start + 1, end) - child.end
        return len(file.text[child.end : end].rstrip()) + after * (end == node.end)

    def _listing(self, node: Node, line: str, after: int) -> str:
        if self._stays_as_it_is(node):
            return self._kept(node, line, after)
        style, items, margin = self._style, node.children, margin_of(line)
        comma = style.call_comma if self._file.code(node).startswith("(") else style.comma
        comma *= not self._file.code(items[-1]).startswith("...") or node.kind in _SPREADING
        may_close = node.kind == "arguments" or is_open(self._file, node)
        if may_close and (short := self._closed(node, line, after, comma)):
            return short
        inner, widths = margin + style.indent, [*[1] * (len(items) - 1), len(comma)]
        rows = (inner + self.text(x, inner, y) for x, y in zip(items, widths, strict=True))
        opening, closing = self._file.text[node.start], self._file.text[node.end - 1]
        return "\n".join((opening, ",\n".join(rows) + comma, margin + closing))

    def _stays_as_it_is(self, listing: Node) -> bool:
        """Whether its items keep their lines, and only break inside."""
        style, items = self._style, listing.children
        if is_open(self._file, listing):
            is_redone = style.is_formatted and self._file.is_changed(listing.start, listing.end)
            return listing.kind == "object" or not is_redone
        if listing.kind == "arguments":
            hugs = style.hugs and any(map(self._is_huggable, items))
        else:
            hugs = style.hugs_item and [each.kind for each in items] == ["object"]
        is_the_authors = self._file.is_settled(listing) or self._file.was_hugged(listing)
        runs_on = items[-1].kind in CALLS and "\n" in self._file.code(items[-1])
        is_by_hand = not style.is_formatted and (
            any(map(self._file.is_settled, items))
            or (runs_on and not self._file.is_changed(listing.start, items[-1].start + 1))
        )
        return hugs or is_the_authors or is_by_hand or self._file.is_split(listing)

    def _closed(self, node: Node, line: str, after: int, comma: str) -> str | None:
        """On one line; or, of a call, with only its last argument running on."""
        *others, last = node.children
        code, padding = (
            self._file.code(node),
            self._style.padding * (self._file.code(node)[0] == "{"),
        )
        head = code[0] + padding + "".join(f"{self._file.code(each)}, " for each in others)
        if "\n" in head or self._is_table(node) or any(map(self._is_table, others)):
            return None
        tail = self.text(last, line + head, after + 1)
        if "\n" not in tail:
            flat = head + tail + padding + code[-1]
            return flat if self._fits(line + flat, after) else None
        is_alike = bool(others) and others[-1].kind == last.kind
        if node.kind != "arguments" or is_alike or not self._is_huggable(last):
            return None
        if last.kind == "arrow_function" and not self._is_huggable(last.children[-1]):
            if last.children[-1].bare.kind not in ("call_expression", "ternary_expression"):
                return None
            tail += f"{comma}\n{margin_of(line)}"
        first = tail.partition("\n")[0]
        is_whole = last.kind not in FUNCTIONS or "=>" in first or first.endswith(") {")
        return f"{head}{tail})" if is_whole and self._fits(line + head + first, 0) else None

    def _naming(self, node: Node, line: str, after: int) -> str:
        """A value that has no brackets to break at goes below its name."""
        value = node.children[-1]
        head = self._file.text[node.start : value.start].rstrip()
        lead = value.children[0] if value.kind == "ternary_expression" else value
        is_chain = lead.kind == "binary_expression" and not self._ends_in_collection(lead)
        is_long_name = len(head) > len(self._style.indent.expandtabs(2)) + 3 or node.kind != "pair"
        is_atom = (value.kind == "string" or "." in dotted(value)) and is_long_name
        if "\n" in head or not (is_chain or is_atom) or self._file.is_settled(node):
            return self._kept(node, line, after)
        if "\n" not in (code := self._file.code(value)) and self._fits(
            f"{line}{head} {code}", after
        ):
            return f"{head} {code}"
        inner = margin_of(line) + self._style.indent
        return f"{head}\n{inner}{self.text(value, inner, after)}"

    def _arrow(self, node: Node, line: str, after: int) -> str:
        body = node.children[-1]
        head = self._file.text[node.start : body.start].rstrip()
        if body.kind == "parenthesized_expression" and not self._file.has_comments(body):
            body = body.children[0] if body.children[0].kind == "ternary_expression" else body
        inner = margin_of(line) + self._style.indent
        return f"{head}\n{inner}{self.text(body, inner, 1)}"

    def _choice(self, node: Node, line: str, after: int) -> str:
        test, *branches = node.children
        flat = "{} ? {} : {}".format(*map(self._file.code, node.children))
        if (
            "\n" not in flat
            and line.strip() not in ("?", ":")
            and self._fits(line + flat, after)
            and not self._is_table(node)
        ):
            return flat
        inner = margin_of(line) + self._style.indent * (line.strip() not in ("?", ":"))
        rows = [self.text(test, line, 0)]
        for sign, branch, width in zip("?:", branches, (0, after), strict=True):
            start = f"{inner}{sign} "
            is_more = branch.kind == node.kind and not (
                self._file.has_comments(branch) or self._file.is_split(branch)
            )
            rows.append(start + (self._choice if is_more else self.text)(branch, start, width))
        return "\n".join(rows)

    def _calls(self, node: Node, line: str, after: int) -> str:
        """A line for each method that is called on the result of another."""
        text, links, head = self._file.text, list[Node](), node
        while head.kind == "call_expression" and head.children[0].kind == "member_expression":
            links.insert(0, head)
            head = head.children[0].children[0]
        if links and (head.kind == "this" or head.text[:1].isupper()):
            head = links.pop(0)
        if len(links) < 2:
            return self._kept(node, line, after)
        rows = [self.text(head, line, 0)]
        for link in links:
            owner, given = link.children[0].children[0], link.children[-1]
            start = margin_of(line) + self._style.indent + text[owner.end : given.start]
            rows.append(start + self.text(given, start, after * (link is node)))
        return "\n".join(rows)

    def _chain(self, node: Node, line: str, after: int) -> str:
        if self._ends_in_collection(node):
            return self._kept(node, line, after)
        operator, operands = node.tokens[0], node.children
        while (
            operands[0].kind == node.kind
            and operands[0].tokens[0] == operator
            and not self._file.has_comments(operands[0])
        ):
            operands = [*operands[0].children, *operands[1:]]
        is_below = not line.strip() and node.field in ("value", "right", "body")
        inner = indentation(line) + self._style.indent * (not is_below)
        rows = [self.text(operands[0], line, len(operator) + 1)]
        rows += [
            inner + self.text(x, inner, after if x is operands[-1] else len(operator) + 1)
            for x in operands[1:]
        ]
        return f" {operator}\n".join(rows)

    def _is_huggable(self, node: Node) -> bool:
        """Whether it can open on the line of what holds it."""
        if node.kind in (*_CASTS, "parenthesized_expression"):
            return self._is_huggable(node.children[0])
        if node.kind in _COLLECTIONS:
            return bool(node.children)
        return node.kind in (*FUNCTIONS, "statement_block")

    def _ends_in_collection(self, node: Node) -> bool:
        return node.tokens[0] in ("??", "||", "&&") and self._is_huggable(node.children[-1])

    def _is_table(self, node: Node) -> bool:
        """Whether it is or holds a changed array of several objects with several entries each."""
        return not self._style.hugs and any(
            each.kind == "array"
            and each.children[1:]
            and self._file.is_changed(each.start, each.end)
            and all(x.kind == "object" and x.children[1:] for x in each.children)
            for each in self._file.within(node, "array")
        )

    def _follows_lined_up_code(self, node: Node) -> bool:
        """Of an argument: whether its line is indented to suit the one before it."""
        file, call = self._file, node.parent
        if call is None or call.kind != "arguments" or is_open(file, call):
            return False
        return self._style.hugs and file.indentation(call.start) != file.indentation(node.start)

    def _is_held(self, node: Node) -> bool:
        """Whether a break would take code away from a directive."""
        directives = directives_on(self._file, node.start)
        if not self._file.code(node).partition("\n")[0].endswith("{"):
            return bool(directives)
        # The compiler reports a missing property at the opening brace.
        return node.kind != "array" and any("@ts-" in each for each in directives)

    def _fits(self, line: str, after: int) -> bool:
        return len(line.expandtabs(self._style.tab_width)) + after <= self._style.width
