"""Terraform and OpenTofu, as the engine sees them."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

import hcl_rewrite as hcl
from codemods.engine.findings import Edit, Fix, splice
from codemods.engine.language import CHANGES, WHOLE_UNIT, Footprint
from codemods.engine.project import Project
from codemods.engine.source import Source
from codemods.errors import FileError
from codemods.gathering import grouped, reachable
from codemods.terraform import reach
from codemods.terraform.files import is_loaded, parse
from codemods.terraform.generated import templates_of
from codemods.terraform.module import Module, address, children_of, items_touched
from codemods.terraform.terragrunt import units

# New text may be any fragment, so whatever looks like a reference counts. A false one costs a pass.
_DOTTED_PAIR = re.compile(r"(?<![\w-])(?=([\w-]+\.[\w-]+))")


class Terraform:
    def units(self, project: Project, paths: Sequence[str]) -> Mapping[str, Sequence[str]]:
        return grouped((posixpath.dirname(path), path) for path in filter(is_loaded, paths))

    def reached(self, project: Project, paths: Collection[str]) -> Iterable[str]:
        return reach.reached(project, paths)

    def upgraded_with(self, project: Project, paths: Sequence[str]) -> Mapping[str, Sequence[str]]:
        found: dict[str, list[str]] = {}
        folders = list(self.units(project, paths))
        for unit in filter(None, map(project.memo(units).get, paths)):
            found[unit.folder] = [*(x.path for x in unit.documents), *templates_of(unit)]
            folders += [unit.module_folder] if unit.module_folder is not None else []
        moves = any(not name.startswith("pulumi-") for name in project.settings.upgrade)
        for module in reachable(map(Module(project, "").at, folders * moves), children_of):
            if not module.folder.startswith(".."):
                found.setdefault(module.folder, []).extend(module.paths)
        return found

    def load(self, project: Project, folder: str) -> Module:
        return Module(project, folder)

    def rewrite(self, project: Project, source: Source, edits: Sequence[Edit]) -> str:
        return hcl.apply(parse(source), edits)

    def footprint(self, project: Project, fix: Fix) -> Footprint:
        return {use for edit in fix.edits for use in _uses(project.find(edit.path), edit)}

    def confirm(self, before: Source, after: Source) -> None:
        old, new = parse(before), parse(after)
        if doubled := _doubled(new, old) - _doubled(old, new):
            raise FileError(after.path, None, f"{min(doubled)} would be declared twice")
        # The second parser is slow, so it gets a whole file only if it objects to what changed.
        # It refuses some valid files, so it only judges those that it accepted.
        objection = _second_opinion(_changed_part(old, new)) and _second_opinion(after.text)
        if objection and not _second_opinion(before.text):
            raise FileError(after.path, None, objection)


def _uses(source: Source | None, edit: Edit) -> Iterator[tuple[str, str]]:
    """The top-level blocks and locals that an edit changes, declares or may refer to."""
    yield from ((name, "reads") for name in _DOTTED_PAIR.findall(edit.text))
    added = _items_in(edit.text)
    touched = items_touched(parse(source), edit) if source else []
    if source is None:
        yield edit.path, CHANGES
    blocks = [item for item in added if isinstance(item, hcl.Block)]
    if {"terraform", "provider"} & {_name(item).partition(".")[0] for item in (*touched, *blocks)}:
        yield WHOLE_UNIT
    for block in blocks:
        if block.type == "locals":
            yield from ((f"local.{name}", CHANGES) for name in block.attributes)
        elif block.labels and block.type != "dynamic":
            yield _name(block), CHANGES
    for item in touched:
        members = items_touched(item, edit) if isinstance(item, hcl.Block) else []
        if _name(item) == "locals":
            yield from ((f"local.{_name(each)}", CHANGES) for each in (*members, *added))
        elif added and edit.start == edit.end and not members:
            # Rules may add different arguments to a block at once, or different nested blocks.
            # An argument that brings its own blank line must be the only one to do so.
            is_spaced = len(blocks) < len(added) and "\n\n" in f"\n{edit.text}"
            how = "adds blocks" if blocks else "adds arguments"
            yield _name(item), CHANGES if is_spaced else how
            names = (_name(each).removeprefix("dynamic.") for each in added)
            yield from ((f"{_name(item)} {name}", CHANGES) for name in names)
        else:
            yield _name(item), CHANGES


def _items_in(text: str) -> Sequence[hcl.Attribute | hcl.Block]:
    """Empty unless the text is whole lines of attributes and blocks."""
    with suppress(hcl.ParseError):
        return hcl.parse(text).items if text.endswith("\n") else ()
    return ()


def _name(item: hcl.Attribute | hcl.Block) -> str:
    """For what can be referred to, the last two words of the reference."""
    if isinstance(item, hcl.Block):
        return ".".join(("var" if item.type == "variable" else item.type, *item.labels)[-2:])
    return item.name


def _changed_part(old: hcl.Document, new: hcl.Document) -> str:
    """The new text, less the attributes and blocks that the old one had on lines of their own."""
    return splice(new.content, _removals(old, new))


def _removals(old: hcl.Body, new: hcl.Body) -> Iterator[Edit]:
    document = new.document
    texts = {item.text for item in old.items}
    blocks = {(block.type, block.labels): block for block in old.blocks()}
    for item in new.items:
        rest_of_line = document.content[item.end : document.next_line_start(item.end)]
        if item.text in texts and document.starts_line(item) and not rest_of_line.strip():
            yield Edit(document.path, item.start, item.end + len(rest_of_line), "")
        elif isinstance(item, hcl.Block) and (item.type, item.labels) in blocks:
            yield from _removals(blocks[item.type, item.labels], item)


def _second_opinion(text: str) -> str | None:
    import hcl2

    try:
        hcl2.parses(text)
    except Exception as error:  # it raises lark's errors and several built-in ones
        return str(error).partition("\n")[0]
    return None


def _doubled(document: hcl.Document, other: hcl.Document) -> set[str]:
    """At the top, or in a block that the other lacks. Both parsers accept these; engines don't."""
    doubled = set()
    shared = {block.text for block in other.blocks()}
    blocks = [block for block in document.blocks() if block.text not in shared]
    nested = (item for block in blocks for item in block.walk() if isinstance(item, hcl.Block))
    for body in [document, *blocks, *nested]:
        names = Counter(
            item.name if isinstance(item, hcl.Attribute) else address(item)
            for item in body.items
            if isinstance(item, hcl.Attribute) or item.type in ("resource", "data", "lifecycle")
        )
        doubled |= {name for name, count in names.items() if count > 1}
    return doubled


LANGUAGE = Terraform()
