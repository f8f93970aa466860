"""Renames an argument, an attribute or a type, and mends all that spells the old name."""

import posixpath
from collections.abc import Iterator, Sequence

import hcl_rewrite as hcl
from codemods.engine.findings import Edit, Fix
from codemods.terraform.findings import place
from codemods.terraform.lifecycle import lifecycle_value
from codemods.terraform.module import Module, address, items_setting, mentions_in, name_of
from codemods.terraform.reads import Read, reads_of

_ADDRESSING = ("import", "moved", "removed")
_DEPENDING = ("resource", "data", "module", "output")
_TESTS = (".tftest.hcl", ".tftest.json", ".tofutest.hcl", ".tofutest.json")


def rename_attribute(module: Module, resources: Sequence[hcl.Block], path: str, new: str) -> Fix:
    """`path` is the old name, after those of the blocks that it is in: `cluster_mode.shards`.

    Give all the resources of a type at once, as one read may serve several of them.
    """
    *within, old = path.split(".")
    found = reads_of(module, resources, within)
    edits: list[Edit] = []
    for read in (read for read in found.named if read.attribute == old):
        if read.rivals:
            return Fix.declined(
                f"{place(read.name)} reads `{old}` from it, or else from the value at "
                f"{place(read.rivals[0])}. Read the two apart, or rename it by hand."
            )
        edits += _respelled(read, new)
    for resource in resources:
        edits += _in_ignore_changes(resource, within, old, new)
    caveats = (
        f"At {place(escape.code)} all of it goes into {escape.into}. Check what reads `{old}`."
        for escape in found.escapes
    )
    return Fix.of(dict.fromkeys(edits), *caveats, *_in_tests(module, old))


def rename_argument(module: Module, resources: Sequence[hcl.Block], path: str, new: str) -> Fix:
    """As `rename_attribute`, and also where the resources set it, as an attribute or as blocks."""
    *within, old = path.split(".")
    fix = rename_attribute(module, resources, path, new)
    edits = list(fix.edits)
    for resource in resources:
        bodies = module.versions_of(resource)
        for name in within:
            items = [item for body in bodies for item in items_setting(body, name)]
            if written := next((x for x in items if isinstance(x, hcl.Attribute)), None):
                return Fix.declined(f"{place(written)} sets `{name}` with `=`. Rename it by hand.")
            bodies = [x.block("content") or x for x in items if isinstance(x, hcl.Block)]
        for body in bodies:
            if items_setting(body, old) and items_setting(body, new):
                return Fix.declined(f"{place(body)} sets both `{old}` and `{new}`. Delete one.")
            edits += [edit for item in items_setting(body, old) for edit in _renamed(item, new)]
    return fix if fix.safety == "none" else fix._replace(edits=tuple(edits))


def rename_type(module: Module, block: hcl.Block, new: str) -> Fix:
    """Of a resource or a data source. What becomes of a resource's state is the caller's to say."""
    old, name = block.labels
    names = (old, name) if block.type == "resource" else (block.type, old, name)
    if taken := module.block(block.type, new, name):
        return Fix.declined(f"{address(taken)} exists already. Rename one of the two first.")
    edits = [_word_in(each, old, new) for each in module.versions_of(block)]
    caveats = []
    for argument, reference in module.references_to(*names):
        if isinstance(argument.parent, hcl.Block) and argument.parent.type in ("moved", "removed"):
            caveats.append(f"{place(argument)} still names it by its old type. Check that block.")
        else:
            edits.append(_word_in(reference, old, new))
    for user in (x for kind in _DEPENDING for x in module.blocks(kind)):
        listed = user.value("depends_on")  # in the quoted form of Terraform 0.11
        entries = listed.children if listed else ()
        quoted = (x for x in entries if (x.string or "").partition("[")[0] == address(block))
        edits += [_word_in(entry, old, new) for entry in quoted]
    for parent in module.with_callers():
        for holder in (x for kind in _ADDRESSING for x in parent.blocks(kind)):
            for _, reference in mentions_in(holder, "module"):
                spelled = tuple(step.name for step in reference.steps if step.name)
                if spelled[-len(names) :] == names:
                    caveats.append(f"{place(reference)} still names it by its old type. Change it.")
    fix = Fix.of(edits, *caveats, *_in_tests(module, f"{old}.{name}"))
    return fix._replace(claims=frozenset({f"{block.type} {new}.{name}"}))


def _in_tests(module: Module, name: str) -> Iterator[str]:
    """Test files read resources too, and we don't follow them."""
    for each in module.with_callers():
        for folder in (each.folder, posixpath.join(each.folder, "tests")):
            for path in each.project.files(folder):
                if path.endswith(_TESTS) and name in each.project.source(path).text:
                    yield f"{path} mentions `{name}`. Check whether that test has to change."


def _respelled(read: Read, new: str) -> list[Edit]:
    old = read.name.text
    spelled = hcl.quote(new) if '"' in old else old.replace(read.attribute, new)
    return hcl.replace(read.name, spelled)


def _renamed(item: hcl.Attribute | hcl.Block, new: str) -> list[Edit]:
    if isinstance(item, hcl.Attribute) or item.type != "dynamic":
        return [_word_in(item, item.name if isinstance(item, hcl.Attribute) else item.type, new)]
    old, edits = item.labels[0], []
    inside = (part for part in item.items if name_of(part) != "for_each")
    uses = [x for part in inside for x in hcl.references(part) if x.root in (old, new)]
    if "iterator" not in item.attributes and uses:
        # The iterator takes its name from the block, and keeping it can hide no other name.
        edits = hcl.set_attribute(item, "iterator", old)
    return [_word_in(item, old, new), *edits]


def _in_ignore_changes(
    resource: hcl.Block, within: list[str], old: str, new: str
) -> Iterator[Edit]:
    listed = lifecycle_value(resource, "ignore_changes")
    for entry in listed.children if listed else ():
        steps = entry.text.replace('"', "").replace("[", ".").replace("]", "").split(".")
        if [x for x in steps if not x.isdecimal()][: len(within) + 1] == [*within, old]:
            start = 0
            for name in within:
                start = entry.text.index(name, start) + len(name)
            yield _word_in(hcl.Node(entry.document, entry.start + start, entry.end), old, new)


def _word_in(node: hcl.Node, old: str, new: str) -> Edit:
    """Replaces the first word of some code that is `old`, past the keyword that opens it."""
    keywords = ("resource", "dynamic", "data")
    skipped = next((len(x) for x in keywords if node.text.startswith((f"{x} ", f"{x}."))), 0)
    start = node.start + node.text.index(old, skipped if old not in keywords else 0)
    return Edit(node.document.path, start, start + len(old), new)
