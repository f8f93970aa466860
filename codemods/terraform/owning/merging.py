"""The cures that leave one owner with all that its rivals had."""

from collections.abc import Iterable
from itertools import product

import hcl_rewrite as hcl
from codemods.catalogue.owners import Merge, Role, owners
from codemods.engine.findings import Declined, Edit, Fix
from codemods.owners.claims import Claim
from codemods.owners.fights import is_one_setting
from codemods.terraform import lifecycle, values
from codemods.terraform.extraction.code import bare, read
from codemods.terraform.extraction.comments import Comments
from codemods.terraform.graph import awaited
from codemods.terraform.instances import repetition
from codemods.terraform.module import Module, address, items_setting, name_of
from codemods.terraform.owning.policies import add_bindings, join_statements
from codemods.terraform.owning.reading import Resource, open_claims
from codemods.terraform.owning.retiring import retire
from codemods.terraform.scope import open_scope


def merge(kept: Claim[Resource], other: Claim[Resource], cure: Merge) -> Fix:
    """Raises Declined."""
    module, keeper, block = kept.by.module, kept.by.block, other.by.block
    _require_alike(kept, other)
    inline, waits = other.role.party.inline, lifecycle.waited_for(keeper)
    for one, two in () if inline else ((keeper, block), (block, keeper)):
        if one in _awaited_by_values(module, two):
            raise Declined(f"{address(two)} depends on {address(one)}. Merge them by hand.")
    source = _written(block, inline) if inline else block
    comments = [x.text for x in block.document.comments_in(source.with_comments)]
    joining = _joined(kept, other, cure, comments)
    if inline:
        leaving, fresh = Fix.of(hcl.remove(source)), []
    elif block.block("lifecycle"):
        raise Declined(f"The `lifecycle` of {address(block)} would be lost. Merge them by hand.")
    else:
        leaving = retire(module, block, [address(keeper)])
        fresh = [x for x in lifecycle.waited_for(block) if x not in (*waits, address(keeper))]
    if fresh and address(block) in waits:
        raise Declined(f"{address(keeper)} waits for {address(block)}. Take that out first.")
    edits = [*joining.edits, *leaving.edits, *(lifecycle.depend_on(keeper, fresh) if fresh else ())]
    if left := _left_out(comments, joining.edits):
        at = keeper.document.line_start(keeper.start)
        edits.append(Edit(keeper.document.path, at, at, "".join(f"{text}\n" for text in left)))
    claims = joining.claims | leaving.claims | {address(keeper), address(block)}
    return Fix.of(edits, cure.caveat, leaving.reason)._replace(claims=claims)


def list_too(owner: Claim[Resource], adder: Claim[Resource]) -> Fix:
    """Has an owner that is made to name the others name this one. Raises Declined."""
    module, keeper, block = owner.by.module, owner.by.block, adder.by.block
    own, theirs = (repetition(module, each) for each in (keeper, block))
    _require_alike(owner, adder, may_repeat=own is None)
    if keeper in awaited(module, block) or (theirs and theirs.by == "enabled"):
        raise Declined(f"Add what {address(block)} sets to its list.")
    attribute, listed = adder.role.party.entries[0], _written(keeper, owner.role.party.entries[0])
    key = {"count": "[count.index]", "for_each": "[each.key]"}[theirs.by] if theirs else ""
    code = f"[{address(block)}{key}.{attribute}]"
    if theirs and not own:
        code = f"[for item in {address(block)} : item.{attribute}]"
    claims = frozenset({address(keeper), address(block)})
    return Fix.of(_adding(listed, code, []))._replace(claims=claims)


def _joined(kept: Claim[Resource], other: Claim[Resource], cure: Merge, comments: list[str]) -> Fix:
    """The other's comments go with its entries, where those have a place for them."""
    module, keeper, block = kept.by.module, kept.by.block, other.by.block
    if cure.joins == "blocks":
        items = _moved_items(module, keeper, block, kept.role, cure)
        return Fix.of(edit for item in items for edit in _copy(item, keeper))
    own = _written(keeper, kept.role.party.entries[0])
    if cure.joins == "bindings":
        if repetition(module, block):
            raise Declined(f"{address(block)} repeats. Put its grants in the policy by hand.")
        binding = _binding(block)
        above = [text for text in comments if text not in str(binding)]
        return Fix.of(add_bindings(module, own, [binding._replace(comments=above)]))
    theirs = _written(block, other.role.party.entries[0])
    if cure.joins == "statements":
        if not other.role.party.inline:
            _moved_items(module, keeper, block, kept.role, cure)
        return join_statements(module, own, theirs)
    code = bare(theirs.value) if other.is_whole else f"[{theirs.value.text}]"
    return Fix.of(_adding(own, code, comments))


def _written(block: hcl.Block, name: str) -> hcl.Attribute:
    if name not in block.attributes:
        raise Declined(f"The block of {address(block)} has no `{name}`. Merge them by hand.")
    return block.attributes[name]


def _left_out(comments: list[str], edits: Iterable[Edit]) -> list[str]:
    written = "".join(edit.text for edit in edits)
    return [text for text in comments if text not in written]


def _adding(listed: hcl.Attribute, code: str, comments: list[str]) -> list[Edit]:
    ours, theirs = listed.value, read(code)
    if isinstance(ours, hcl.Call) and ours.name == "setunion" and "\n" not in ours.text:
        return hcl.replace(ours, f"{ours.text[:-1]}, {code})")
    if not (isinstance(ours, hcl.TupleExpr) and isinstance(theirs, hcl.TupleExpr)):
        return hcl.replace(ours, f"setunion({bare(ours)}, {code})")
    had, notes = [item.text for item in ours.items], Comments(())
    new = {x.text: notes.around(x, theirs) for x in theirs.items if x.text not in had}
    near = {text: [*above, *filter(None, [beside])] for text, (above, beside) in new.items()}
    general = [text for text in comments if not any(text in each for each in near.values())]
    is_tall = ours.text[:-1].rstrip(" \t").endswith("\n")
    if not (comments and new and (is_tall or not ours.document.comments_in(ours))):
        return hcl.extend_list(ours, *new)
    items = ["\n".join([*general * (not at), *near[text], text]) for at, text in enumerate(new)]
    if is_tall:
        return hcl.extend_list(ours, *items)
    return hcl.replace(ours, hcl.list_of([*had, *items], one_per_line=True))


def _binding(grant: hcl.Block) -> hcl.NewBlock:
    role, member, members = map(grant.value, ("role", "member", "members"))
    code = f"[{member.text}]" if member else members and members.text
    if not role or not code:
        raise Declined(f"Put {address(grant)} in its policy, and forget it with a `removed` block.")
    conditions = [item.text for item in items_setting(grant, "condition")]
    items = [hcl.NewAttribute("role", role.text), hcl.NewAttribute("members", code)]
    return hcl.NewBlock("binding", (), [*items, "", *conditions])


def _moved_items(
    module: Module, keeper: hcl.Block, block: hcl.Block, role: Role, cure: Merge
) -> list[hcl.Attribute | hcl.Block]:
    """Its blocks, and the arguments that only it has. Any other must be the same in both."""
    scope, naming = open_scope(module), owners().naming
    skipped = (*role.party.link, *role.party.entries, *naming.not_contents, *naming.places)
    had = {_id(module, x) for name in cure.blocks for x in items_setting(keeper, name)}
    moved: list[hcl.Attribute | hcl.Block] = []
    for item in (item for item in block.items if name_of(item) not in skipped):
        name = name_of(item)
        if isinstance(item, hcl.Block) and name in cure.blocks:
            if (identifier := _id(module, item)) is not None and identifier in had:
                raise Declined(f"Both have a `{name}` with the same `id`. Give one another.")
            moved.append(item)
        elif isinstance(item, hcl.Attribute) and name in cure.carried and not keeper.value(name):
            moved.append(item)
        elif not isinstance(item, hcl.Attribute) or not values.is_same(
            scope.value(item), scope.argument(keeper, name)
        ):
            raise Declined(f"The two differ in `{name}`. Make them agree first.")
    if only_ours := keeper.attributes.keys() - {*skipped, *cure.carried, *block.attributes}:
        raise Declined(f"The two differ in `{min(only_ours)}`. Make them agree first.")
    return moved


def _id(module: Module, item: hcl.Attribute | hcl.Block) -> object:
    body = (item.block("content") or item) if isinstance(item, hcl.Block) else None
    value = open_scope(module).argument(body, "id") if body else None
    return None if value is None else values.form_of(value)


def _copy(item: hcl.Attribute | hcl.Block, keeper: hcl.Block) -> list[Edit]:
    if isinstance(item, hcl.Attribute):
        return hcl.add_after(
            keeper.attributes[next(reversed(keeper.attributes))], item.with_comments.text
        )
    contents = [x for x in keeper.blocks() if x.type not in owners().naming.not_contents]
    last = contents[-1] if contents else next(reversed(keeper.attributes.values()))
    return hcl.add_after(last, "", item.with_comments.text)


def _awaited_by_values(module: Module, block: hcl.Block) -> list[hcl.Block]:
    """A `depends_on` that names the keeper itself only kept the two from writing at once."""
    found = [
        x for item in block.items if name_of(item) != "depends_on" for x in awaited(module, item)
    ]
    listed = block.value("depends_on")
    named = (module.target(x) for x in (hcl.references(listed) if listed else ()))
    return found + [each for target in named if target for each in awaited(module, target)]


def _require_alike(kept: Claim[Resource], other: Claim[Resource], may_repeat: bool = False) -> None:
    """They are about one setting and exist together, whatever the module's inputs."""
    module, ours, theirs = kept.by.module, kept.by.block, other.by.block
    if other.by.module is not module or ours is theirs:
        where = "each instance" if ours is theirs else other.by.label
        raise Declined(
            f"Give one resource what {where} sets, and forget the others with `removed` blocks, "
            "as deleting them would delete the setting."
        )
    scope = open_scope(module)
    is_paired = scope.matches(ours, theirs) and scope.matches(theirs, ours)
    kinds = {found and found.by for found in (repetition(module, x) for x in (ours, theirs))}
    pairs = [
        (one, two)
        for one, two in product(
            open_claims(module, ours, kept.role), open_claims(module, theirs, other.role)
        )
        if may_repeat or one.by.instance.address[-1].key == two.by.instance.address[-1].key
    ]
    is_one = pairs and all(
        is_one_setting(one, two) or (not may_repeat and _is_linked_alike(one, two))
        for one, two in pairs
    )
    if not is_one or not (may_repeat or (is_paired and len(kinds) == 1)):
        raise Declined(
            f"{address(ours)} and {address(theirs)} don't always exist together for one object. "
            "Merge them by hand, and forget the other with a `removed` block."
        )


def _is_linked_alike(one: Claim[Resource], other: Claim[Resource]) -> bool:
    """By the same choice among several objects."""
    link = one.role.party.link
    return bool(link) and one.by.contents(link) == other.by.contents(link)
