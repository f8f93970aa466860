"""Traps of `tf-rename-moved`: the same objects at other addresses. They need no provider."""

from typing import NamedTuple

from tests.generated.code import arguments, block, literal

COLLECTIONS = {
    "list(string)": ["web", "api", "db"],
    "set(string)": ["web", "api", "Db"],
    "list(number)": [8080, 80, 443],
    "set(number)": [443, 80, 8080],
    "map(string)": {"b": "web", "a": "db", "c": "api"},
}
PART = """\
variable "item" {}

resource "terraform_data" "this" {
  input = { name = var.item }
}

output "id" {
  value = terraform_data.this.id
}
"""


class View(NamedTuple):
    """One way to have an instance for each item."""

    by: str | None
    over: str | None
    item: str


def rename(draft):
    views = draft.one_of(_of_one, _of_many, _of_many)(draft)
    old = draft.one_of(*views), draft.name("old"), draft.maybe(0.25)
    new = old
    while new == old:
        new = (
            draft.one_of(old[0], *views) if draft.maybe(0.8) else old[0],
            draft.one_of(old[1], "renamed"),
            old[2] != draft.maybe(0.25),
        )
    user = draft.one_of("output", "resource", "local")
    for side, placing in (("base", old), ("new", new)):
        ids = f"sort({_place(draft, side, *placing)})"
        if user == "local":
            draft.add("locals", f"ids = {ids}", side=side)
            ids = "local.ids"
        if user == "output":
            draft.add('output "ids"', f"value = {ids}", side=side)
        else:
            draft.add('resource "terraform_data" "user"', f"triggers_replace = {ids}", side=side)


def _place(draft, side, view, label, is_in_module):
    """Adds the objects, and gives code for a list of their ids."""
    header = arguments({view.by: view.over}) if view.by else []
    if view.by == "enabled":
        header = [block("lifecycle", header)]
    if is_in_module:
        draft.files["part/main.tf"] = PART
        draft.add(
            f'module "{label}"', 'source = "./part"', f"item = {view.item}", header, side=side
        )
        whole = f"module.{label}"
    else:
        body = f"input = {{ name = {view.item} }}"
        draft.add(f'resource "terraform_data" "{label}"', body, header, side=side)
        whole = f"{draft.one_of('', '', 'resource.')}terraform_data.{label}"
    forms = {
        None: ["[@.id]", "@[*].id"],
        "enabled": ["try([@.id], [])", "@[*].id"],
        "count": ["@[*].id", "@.*.id", "[for x in @ : x.id]"],
        "for_each": ["values(@)[*].id", "[for x in @ : x.id]"],
    }
    return draft.one_of(*forms[view.by]).replace("@", whole)


def _of_one(draft):
    item, is_on = draft.spell("web", ["api"]), draft.maybe(0.85)
    holds = draft.condition(is_on)
    views = [
        View("count", f"{holds} ? 1 : 0", item),
        View("for_each", f'{holds} ? toset(["this"]) : toset([])', item),
        View(
            "for_each", f"{{ for k, v in {{ main = {item} }} : k => v if {holds} }}", "each.value"
        ),
    ]
    if is_on:
        views += [View(None, None, item), View(None, None, item), View("count", "1", item)]
    return views + [View("enabled", holds, item)] * 4 * draft.is_tofu


def _of_many(draft):
    kind = draft.one_of(*COLLECTIONS)
    items = _collection(draft, kind)
    if kind.startswith("map"):
        return [
            View("for_each", items, "each.value"),
            View("for_each", f"toset(keys({items}))", f"{items}[each.key]"),
            View("for_each", f"toset(values({items}))", "each.key"),
            View("for_each", f'{{ for k, v in {items} : "${{k}}-${{v}}" => v }}', "each.value"),
            View("count", f"length({items})", f"values({items})[count.index]"),
            View("count", f"length(keys({items}))", f"{items}[keys({items})[count.index]]"),
        ]
    listed = f"tolist({items})" if kind.startswith("set") else items
    views = [
        View("count", f"length({items})", f"{listed}[count.index]"),
        View("count", f"length({items})", f"element({listed}, count.index)"),
        View("count", f"length({items})", f"reverse({listed})[count.index]"),
        View("for_each", f"{{ for x in {items} : x => x }}", "each.value"),
        View("for_each", f'{{ for x in {items} : "item-${{x}}" => x }}', "each.value"),
        View("for_each", f"{{ for i, x in {listed} : i => x }}", "each.value"),
    ]
    if "string" in kind:
        views.append(View("for_each", f"toset({items})", draft.one_of("each.key", "each.value")))
        views.append(View("count", f"length({items})", f"sort({items})[count.index]"))
    else:
        over = f"toset([for x in {items} : tostring(x)])"
        views.append(View("for_each", over, "tonumber(each.key)"))
    return views


def _collection(draft, kind):
    def some():
        whole = COLLECTIONS[kind]
        keys = draft.chance.sample(list(whole), draft.one_of(1, 2, 3, 3))
        return literal({key: whole[key] for key in keys} if isinstance(whole, dict) else keys)

    convert = f"to{kind.partition('(')[0]}"
    match draft.chance.randrange(5):
        case 0:
            return draft.variable(some(), "items", type=kind, default=draft.one_of(None, some()))
        case 1:
            return draft.variable(None, "items", type=kind, default=some())
        case 2:
            holds = draft.condition(draft.maybe())
            return draft.local(f"{holds} ? {convert}({some()}) : {convert}({some()})", "items")
    return draft.local(f"{convert}({some()})", "items")
