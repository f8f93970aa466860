"""Apply edits, and lay out what they touched as `terraform fmt` would. The rest stays."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, pairwise

from hcl_rewrite.edits import Edit, in_order, splice
from hcl_rewrite.lines import Gap, Line, Token, chains, depths, lines_in, width
from hcl_rewrite.structure import Document, parse
from hcl_rewrite.syntax import ParseError


def apply(document: Document, edits: Iterable[Edit]) -> str:
    """The document's text after those of the edits that name its path.

    Raises ValueError if they overlap, and ParseError if the result is not HCL.
    """
    newline = "\r\n" if "\r\n" in document.content else "\n"
    own = in_order(
        edit._replace(text=edit.text.replace("\r\n", "\n").replace("\n", newline))
        for edit in edits
        if edit.path == document.path
    )
    if not own:
        return document.content
    unit = _indent_unit(document)
    try:
        text = splice(document.content, _laid_out_apart(document, own, unit))
    except ParseError:  # an edit may reach further, and an error needs its true line
        text = _Layout(document, own, unit).finished()
    ragged = document.content.removeprefix("\ufeff") and not document.content.endswith("\n")
    return text.removesuffix(newline) if ragged else text


def _laid_out_apart(document: Document, edits: list[Edit], unit: str) -> Iterator[Edit]:
    """Layout is slow, so it sees only the top-level blocks with an edit, and one on each side."""
    content, cuts = document.content, _cuts(document)
    windows: list[tuple[int, int, list[Edit]]] = []
    for edit in edits:
        start = cuts[max(bisect_left(cuts, edit.start) - 2, 0)]
        end = cuts[min(bisect_right(cuts, edit.end) + 1, len(cuts) - 1)]
        start, _, inside = windows.pop() if windows and start < windows[-1][1] else (start, end, [])
        inside.append(edit._replace(start=edit.start - start, end=edit.end - start))
        windows.append((start, end, inside))
    for start, end, inside in windows:
        part = document if end - start == len(content) else parse(content[start:end])
        yield Edit(document.path, start, end, _Layout(part, inside, unit).finished())


def _cuts(document: Document) -> list[int]:
    """Nothing is aligned across the end of a block's last line, unless a comment is beside it."""
    ends = (b.end for b in document.blocks() if document.content.startswith(("\n", "\r\n"), b.end))
    return [0, *map(document.next_line_start, ends), document.end]


def _indent_unit(document: Document) -> str:
    margins = (
        document.content[line.start : line.tokens[0].start]
        for line in lines_in(document)
        if line.tokens and "comment" not in line.tokens[0].kind
    )
    return next(filter(None, margins), "  ")


class _Layout:
    def __init__(self, old: Document, edits: list[Edit], unit: str) -> None:
        self._unit = unit
        self._old = old
        self._old_lines = list(lines_in(old))
        self._edits = edits
        self._starts = []  # of each edit's text in the new content
        shift = 0
        for edit in edits:
            self._starts.append(edit.start + shift)
            shift += len(edit.text) - (edit.end - edit.start)
        self._content = splice(old.content, edits)
        self._spacing: dict[Gap, str] = {}

    def finished(self) -> str:
        lines = self._without_stray_blanks(lines_in(parse(self._content, self._old.path)))
        self._indent(lines)
        self._close_emptied_braces(lines)
        self._align(lines, lambda line: line.before_equals)
        self._align(lines, lambda line: line.before_comment)
        return splice(self._content, (Edit("", *gap, text) for gap, text in self._spacing.items()))

    def _old_offset(self, offset: int) -> int | None:
        """Where a character was before the edits; None if they wrote it."""
        at = bisect_right(self._starts, offset) - 1
        if at < 0:
            return offset
        past = offset - self._starts[at] - len(self._edits[at].text)
        return self._edits[at].end + past if past >= 0 else None

    def _without_stray_blanks(self, lines: Iterable[Line]) -> list[Line]:
        """Removals and insertions leave blank lines doubled, or next to a bracket."""
        seams = {
            offset
            for start, edit in zip(self._starts, self._edits, strict=True)
            if edit.text.endswith("\n") or not edit.text
            for offset in (start, start + len(edit.text))
        }
        runs = [list(run) for _, run in groupby(lines, lambda line: bool(line.tokens))]
        kept = []
        for at, run in enumerate(runs):
            wanted = run
            if not run[0].tokens and not seams.isdisjoint([run[0].start, *(x.end for x in run)]):
                above = runs[at - 1][-1] if at else None
                below = runs[at + 1][0] if at + 1 < len(runs) else None
                wanted = self._blanks_to_keep(run, seams, above, below)
                self._spacing |= {Gap(x.start, x.end): "" for x in run if x not in wanted}
            kept += wanted
        return kept

    def _blanks_to_keep(
        self, run: list[Line], seams: set[int], above: Line | None, below: Line | None
    ) -> list[Line]:
        pieces: list[list[Line]] = [[]]
        for line in run:
            pieces[-1].append(line)
            if line.end in seams:
                pieces.append([])
        # A blank line that was already beside the bracket is the author's.
        if above is None or above.brackets > 0:
            return [] if run[0].start in seams else pieces[0]
        if below is None or below.brackets < 0:
            return pieces[-1]
        return max(pieces, key=lambda p: (len(p), bool(p and self._old_offset(p[0].start))))

    def _indent(self, lines: list[Line]) -> None:
        old_depths = {line.start: depth for line, depth in depths(self._old_lines)}
        margins = [""]
        for line, depth in depths(lines):
            del margins[depth + 1 :]
            brackets, gap = line.brackets, Gap(line.start, line.tokens[0].start)
            margin = self._content[gap.start : gap.end]
            # A heredoc that comes or goes can shift fmt's depth for the rest of its block.
            was = old_depths.get(self._old_offset(line.start) or 0, depth)
            if self._is_new(line) or (was != depth and margin == self._unit * was):
                margin = self._spacing[gap] = margins[-1]
            elif brackets >= 0 and "comment" not in line.tokens[0].kind:
                margins[-1] = margin  # new lines follow their neighbours
            for token in line.tokens:
                if token.kind == "heredoc_template" and self._old_offset(token.start) is None:
                    self._indent_heredoc(token, margin)
            if brackets > 0:
                margins.append(margin + self._unit)

    def _close_emptied_braces(self, lines: list[Line]) -> None:
        removals = {at for at, edit in zip(self._starts, self._edits, strict=True) if not edit.text}
        for first, second in (pair for line in lines for pair in pairwise(line.tokens)):
            emptied = (first.kind, second.kind) == ("{", "}")
            if emptied and not removals.isdisjoint(range(first.end, second.start + 1)):
                self._spacing[Gap(first.end, second.start)] = ""

    def _is_new(self, line: Line) -> bool:
        old = self._old_offset(line.start)
        if old is not None:
            return self._old.line_start(old) != old
        edit = self._edits[at := bisect_right(self._starts, line.start) - 1]
        replaced_at_margin = line.start == self._starts[at] and "\n" not in edit.text
        return not replaced_at_margin

    def _indent_heredoc(self, token: Token, margin: str) -> None:
        """`<<-` drops its indentation, so its lines can follow the attribute's."""
        first, *rest = self._content[token.start : token.end].split("\n")
        old = rest[-1][: len(rest[-1]) - len(rest[-1].lstrip())]
        if first.startswith("<<-") and all(x.startswith(old) for x in rest if x.strip()):
            moved = [margin + x[len(old) :] if x.strip() else x for x in rest]
            self._spacing[Gap(token.start, token.end)] = "\n".join([first, *moved])

    def _align(self, lines: list[Line], gap_of: Callable[[Line], Gap | None]) -> None:
        hands_off = self._unaligned(gap_of)
        for chain in chains(lines, gap_of):
            widths = {gap: self._width(line, gap) for line, gap in chain}
            frozen = [gap for gap in widths if self._old_offset(gap.end) in hands_off]
            column = max(widths.values()) + 1
            if frozen:  # the author doesn't align as fmt does; do as the author does
                columns = {widths[gap] + gap.end - gap.start for gap in frozen}
                padded = any(gap.end - gap.start > 1 for gap in frozen)
                column = columns.pop() if padded and len(columns) == 1 else 0
            for gap in widths.keys() - frozen:
                self._spacing[gap] = " " * max(column - widths[gap], 1)

    def _unaligned(self, gap_of: Callable[[Line], Gap | None]) -> set[int]:
        """The old offsets of the tokens in chains that were not aligned to begin with."""
        content = self._old.content
        offsets: set[int] = set()
        for chain in chains(self._old_lines, gap_of):
            widths = [width(content[line.start : gap.start]) for line, gap in chain]
            column = max(widths) + 1
            gaps = [content[gap.start : gap.end] for _, gap in chain]
            if gaps != [" " * (column - taken) for taken in widths]:
                offsets.update(gap.end for _, gap in chain)
        return offsets

    def _width(self, line: Line, before: Gap) -> int:
        """The width of the line up to a gap, with the spacing decided so far."""
        earlier = (Gap(line.start, line.tokens[0].start), line.before_equals)
        return width(self._content[line.start : before.start]) + sum(
            len(self._spacing[gap]) - (gap.end - gap.start)
            for gap in earlier
            if gap and gap != before and gap in self._spacing
        )
