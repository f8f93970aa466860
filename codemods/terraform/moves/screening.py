"""Rules out a move from the edited blocks alone. Most edits never need the matcher loaded."""

from collections import defaultdict
from collections.abc import Iterator

import hcl_rewrite as hcl
from codemods.engine.errors import FileError
from codemods.terraform.files import is_json
from codemods.terraform.module import Module, parse

Name = tuple[str, ...]  # ("resource", TYPE, NAME), ("module", NAME), ("local", NAME), ...
Items = dict[Name, hcl.Block | hcl.Attribute]


def may_have_moved(old: Module, new: Module) -> bool:
    if any(is_json(source.path) for source in set(old.sources) ^ set(new.sources)):
        return True
    now = _in_edited_files(new, old)
    try:
        was = _in_edited_files(old, new)
    except FileError:
        return True  # to be reported
    edited = {n for n in was.keys() & now.keys() if _bare(was[n]) != _bare(now[n])}
    gone, came = was.keys() - now.keys(), now.keys() - was.keys()
    pairs = [(n, was[n], now[n]) for n in edited if _is_managed(n)]
    return (
        any(map(_is_managed, gone))
        or any(_repetition(before) != _repetition(after) for _, before, after in pairs)
        or _traded(was, now, [name for name in edited | came if _is_managed(name)])
        or _keys_rest_on(new, edited | gone | came)
        or (bool(edited or came) and _calls_changed_child(new))
    )


def _in_edited_files(ours: Module, theirs: Module) -> Items:
    items: Items = {}
    for source in set(ours.sources) - set(theirs.sources):
        for block in parse(source).blocks():
            if block.type == "locals":
                items |= {("local", name): local for name, local in block.attributes.items()}
            else:
                items["var" if block.type == "variable" else block.type, *block.labels] = block
    return items


def _is_managed(name: Name) -> bool:
    return name[0] in ("resource", "module")


def _bare(node: hcl.Node) -> str:
    return "".join(node.text.split())


def _repetition(block: hcl.Item) -> list[str]:
    return [_bare(a) for a in _attributes(block) if a.name in ("count", "for_each")]


def _attributes(block: hcl.Item | None) -> Iterator[hcl.Attribute]:
    items = block.walk() if isinstance(block, hcl.Block) else ()
    return (item for item in items if isinstance(item, hcl.Attribute))


def _traded(was: Items, now: Items, names: list[Name]) -> bool:
    """Whether one block gained an argument that another of its type lost, as in a swap."""
    lost, gained = defaultdict(set), defaultdict(set)
    for name in names:
        before, after = (set(map(_bare, _attributes(side.get(name)))) for side in (was, now))
        lost[name[:-1]] |= before - after
        gained[name[:-1]] |= after - before
    return any(lost[kind] & gained[kind] for kind in lost)


def _keys_rest_on(module: Module, names: set[Name]) -> bool:
    values = {name for name in names if name[0] in ("local", "var")}
    if not values or not module.mentions(("for_each",)):
        return False
    return any(
        reference.names[:2] in values
        for block in (*module.blocks("resource"), *module.blocks("module"))
        if (keys := block.value("for_each"))
        for reference in module.references_through_locals(keys)
    )


def _calls_changed_child(module: Module) -> bool:
    elsewhere = {path.rpartition("/")[0] for path in module.project.changed} - {module.folder}
    children = (module.child(call) for call in module.blocks("module")) if elsewhere else ()
    return any(child and child.folder in elsewhere for child in children)
