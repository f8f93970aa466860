"""Renames an argument, a read of an attribute, or a type with all that spells it."""

import posixpath
from collections.abc import Iterator

import hcl_rewrite as hcl
from codemods.engine.findings import Edit, Fix
from codemods.terraform.findings import place
from codemods.terraform.module import Module, address, mentions_in, name_of
from codemods.terraform.reads import Read, reads_of

_ADDRESSING = ("import", "moved", "removed")
_DEPENDING = ("resource", "data", "module", "output")
_TESTS = (".tftest.hcl", ".tftest.json", ".tofutest.hcl", ".tofutest.json")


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
    fix = Fix.of(edits, *caveats, *in_tests(module, f"{old}.{name}"))
    return fix._replace(claims=frozenset({f"{block.type} {new}.{name}"}))


def in_tests(module: Module, name: str) -> Iterator[str]:
    """Test files read resources too, and we don't follow them."""
    for each in module.with_callers():
        for folder in (each.folder, posixpath.join(each.folder, "tests")):
            for path in each.project.files(folder):
                if path.endswith(_TESTS) and name in each.project.source(path).text:
                    yield f"{path} mentions `{name}`. Check whether that test has to change."


def rival_reason(module: Module, block: hcl.Block, path: str, read: Read) -> str | None:
    """Why a read can't change: it may be of something that is not of the block's type."""
    if not read.rivals:
        return None
    alike = module.blocks(block.type, block.labels[0])
    place_of = read.name.document, read.name.start
    together = reads_of(module, alike, path.split(".")[:-1]).named
    rivals = [x for y in together if (y.name.document, y.name.start) == place_of for x in y.rivals]
    if not rivals:
        return None
    return (
        f"{place(read.name)} reads `{read.attribute}` from it, or else from the value at "
        f"{place(rivals[0])}. Read the two apart, or change it by hand."
    )


def respelled(read: Read, new: str) -> list[Edit]:
    old = read.name.text
    spelled = hcl.quote(new) if '"' in old else old.replace(read.attribute, new)
    return hcl.replace(read.name, spelled)


def renamed(item: hcl.Attribute | hcl.Block, new: str) -> list[Edit]:
    if isinstance(item, hcl.Attribute) or item.type != "dynamic":
        return [_word_in(item, item.name if isinstance(item, hcl.Attribute) else item.type, new)]
    old, edits = item.labels[0], []
    inside = (part for part in item.items if name_of(part) != "for_each")
    uses = [x for part in inside for x in hcl.references(part) if x.root in (old, new)]
    if "iterator" not in item.attributes and uses:
        # The iterator takes its name from the block, and keeping it can hide no other name.
        edits = hcl.set_attribute(item, "iterator", old)
    return [_word_in(item, old, new), *edits]


def _word_in(node: hcl.Node, old: str, new: str) -> Edit:
    """Replaces the first word of some code that is `old`, past the keyword that opens it."""
    keywords = ("resource", "dynamic", "data")
    skipped = next((len(x) for x in keywords if node.text.startswith((f"{x} ", f"{x}."))), 0)
    start = node.start + node.text.index(old, skipped if old not in keywords else 0)
    return Edit(node.document.path, start, start + len(old), new)
