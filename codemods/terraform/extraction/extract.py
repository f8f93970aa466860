"""Some inline arguments of a resource as one standalone resource."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, product
from operator import eq

import hcl_rewrite as hcl
from codemods import catalogue
from codemods.catalogue.shapes import Group, Shape, Supplied, When, own_list
from codemods.engine.findings import Declined, Edit
from codemods.terraform.extraction.code import Renames, read, roots
from codemods.terraform.extraction.comments import Comments, introduction, owner_comments, removal
from codemods.terraform.extraction.conditions import ALWAYS, NEVER, Condition, as_code, both, either
from codemods.terraform.extraction.presence import Term, Undecided, differs, may_be_unset
from codemods.terraform.extraction.repeats import Repeat, indexed, owner_exists, repeat_like
from codemods.terraform.extraction.view import Content, View
from codemods.terraform.extraction.writer import BodyWriter
from codemods.terraform.lifecycle import depends_on
from codemods.terraform.module import Module, address, items_setting, name_of
from codemods.terraform.names import Names
from codemods.terraform.origins import sensitive_input
from codemods.terraform.planning import late_value, late_variable
from codemods.terraform.scope import open_scope
from codemods.terraform.versions import versions


class Extraction:
    """`shapes` are by the argument that each moves. Raises Declined.

    `link` is the new resource's argument that names its owner, and the owner's attribute for that.
    An argument with its value in `defaults` gets no resource. `titles` are other words for them.
    """

    def __init__(
        self,
        module: Module,
        owner: hcl.Block,
        resource_type: str,
        shapes: Mapping[str, Shape],
        link: tuple[str, str],
        names: Names,
        defaults: Mapping[str, str] | None = None,
        titles: Mapping[str, str] | None = None,
        supply: "Callable[[Extraction, Supplied], str] | None" = None,
    ) -> None:
        self.module, self.owner, self.resource_type = module, owner, resource_type
        self.arguments = list(shapes)
        self.items = [item for argument in shapes for item in items_setting(owner, argument)]
        self.resource: hcl.NewBlock | None = None  # None where the arguments do nothing
        self.repeat = Repeat(None, None)
        self.support: list[hcl.NewBlock] = []  # goes above the resource
        self.written: dict[str, list[Term]] = {}  # the values of each argument, at any depth
        self.caveats: list[str | None] = []
        self._shapes, self._names, self._supply, self._titles = shapes, names, supply, titles or {}
        self._defaults = defaults or {}
        exists, held = self._exists(self.view()), owner_exists(module, owner)
        if exists != NEVER and (held == NEVER or both(held, exists) != NEVER):
            self.repeat = repeat_like(module, owner, exists)
            self.caveats += [
                plan_caveat(module, owner, self.repeat),
                *map(self._unset_caveat, shapes),
            ]
            self._write(link, ALWAYS if held == NEVER else held)

    @property
    def address(self) -> str:
        return ".".join(self.resource.labels) if self.resource else ""

    def view(self, renames: Renames | None = None) -> View:
        each = self.module.memo(Undecided).any_instance(self.owner)
        return View.of(Content(self.owner, self.module, each, renames or {}))

    def holds(self, when: When) -> Condition:
        return self.view().test(when)

    def removal(self, argument: str, items: Iterable[hcl.Item] | None = None) -> list[Edit]:
        """Takes an argument out of the owner, or only these parts of it."""
        words, keep_comments = self._words(argument), self.resource is None
        removed = items_setting(self.owner, argument) if items is None else items
        return [edit for item in removed for edit in removal(item, words, keep_comments)]

    def blocks(self, waits_for: Sequence[str] = ()) -> list[hcl.NewBlock]:
        """What to add."""
        if self.resource is None:
            return []
        last: list[hcl.NewItem] = ["", depends_on([*waits_for])] if waits_for else []
        if self.repeat.enabled:
            enabled = hcl.NewAttribute("enabled", self.repeat.enabled)
            last.append(hcl.NewBlock("lifecycle", (), [enabled]))
        return [*self.support, self.resource._replace(items=[*self.resource.items, *last])]

    def _exists(self, view: View) -> Condition:
        return either(*(self._moves(argument, view) for argument in self._shapes))

    def _moves(self, argument: str, view: View) -> Condition:
        if argument in self._defaults and (term := view.value(argument)):
            return differs(term, self._defaults[argument])
        return view.test(self._shapes[argument].exists)

    def _words(self, argument: str) -> list[str]:
        return [argument, *self._titles.get(argument, "").split()[:1]]

    def _write(self, link: tuple[str, str], held: Condition) -> None:
        staying = (owner_comments(item, self._words(name_of(item))) for item in self.items)
        view, comments = self.view(self.repeat.renames), Comments(chain.from_iterable(staying))
        nodes = [
            Group(x.name, x.body, shape.exists)
            if len(self._shapes) > 1 and isinstance(x, Group)
            else x
            for argument, shape in self._shapes.items()
            if self._moves(argument, view) != NEVER
            for x in shape.body
        ]
        # The comment on one of several rules stays with its rule.
        whole = [] if any(own_list(shape.body) for shape in self._shapes.values()) else self.items
        introduced = (introduction(item, self._words(name_of(item))) for item in self.items)
        heading = [comment.text for each in introduced for comment in each] + comments.above(whole)
        beside = (
            comments.after_brace(whole[0]) if whole and isinstance(whole[0], hcl.Block) else None
        )
        writer = BodyWriter(self.owner, self._shapes, comments, self._hoist, self._supplied)
        body = writer.body(tuple(nodes), view, both(held, self._exists(view)))
        heading += [comment for item in self.items for comment in comments.rest(item)]
        labels = self.resource_type, self._names.fresh(self.resource_type, self.owner.labels[1])
        items = [*self._head(link, body), *body]
        self.resource = hcl.NewBlock("resource", labels, items, heading, beside)
        self._require_valid(body)
        self.written = writer.written
        self.caveats += writer.caveats

    def _require_valid(self, body: list[hcl.NewItem]) -> None:
        """Validation knows constants, and reads the body even of a resource with no instance."""
        scope = open_scope(self.module)
        tests = map(read, self.repeat.condition)
        failing = [
            x for test in tests if scope.evaluate(test) is False for x in hcl.references(test)
        ]
        if not failing:
            return
        new = hcl.parse(f"{hcl.NewBlock('new', (), [*self.support, *body])}\n")
        for tested, used in product(failing, hcl.references(new.blocks()[0])):
            if all(map(eq, tested.names, used.names)):
                raise Declined(
                    f"`{tested.text}` is always empty, and Terraform refuses a resource that is "
                    "built from it, even with no instance. Delete the setting, or give it a value."
                )

    def _head(self, link: tuple[str, str], body: list[hcl.NewItem]) -> list[hcl.NewItem]:
        head = head_like(self.owner, self.repeat, link)
        region = self.view(self.repeat.renames).value("region")
        since = catalogue.general().aws_since.region_argument
        if (
            region
            and self.resource_type.startswith("aws_")
            and versions(self.module, "aws").newest_in(since)
        ):
            head.append(hcl.NewAttribute("region", region.expression.text))
        arguments = [item for item in body if isinstance(item, hcl.NewAttribute)]
        apart = len(arguments) > 1 or any(argument.comments for argument in arguments)
        return [*head, ""] if apart else head

    def _hoist(self, code: str) -> str:
        if not roots(code).isdisjoint({"count", "each"}) or code.count("[") == 1:
            return code
        name = self._names.fresh("local", f"{self.owner.labels[1]}_{self.arguments[0]}")
        local = hcl.NewAttribute(name, f"try({code}, null)")
        self.support.append(hcl.NewBlock("locals", (), [local]))
        return f"local.{name}"

    def _supplied(self, wanted: Supplied) -> str:
        if self._supply is None:
            raise Declined(f"The new resource needs a {wanted.value}. Move this setting by hand.")
        return self._supply(self, wanted)

    def _unset_caveat(self, argument: str) -> str | None:
        kind = self._shapes[argument].exists.has.get(argument)
        term = self.view().value(argument)
        if kind and term and may_be_unset(term, kind):
            return (
                "Nothing here deploys this module, and the new resource fails for a caller that "
                f"leaves `{argument}` null or empty. Take the fix if no caller does."
            )
        return None


def head_like(owner: hcl.Block, repeat: Repeat, link: tuple[str, str]) -> list[hcl.NewItem]:
    """A new resource's meta-arguments, and its link to the owner."""
    provider = owner.value("provider")
    meta = (repeat.argument, hcl.NewAttribute("provider", provider.text) if provider else None)
    named = f"{indexed(address(owner), repeat.key)}.{link[1]}"
    return [*filter(None, meta), "", hcl.NewAttribute(link[0], named)]


def plan_caveat(module: Module, owner: hcl.Block, repeat: Repeat) -> str | None:
    argument = repeat.argument
    if argument is None or repeat.condition == ALWAYS:
        return None
    term = Content(owner, module, module.memo(Undecided).any_instance(owner)).term(
        as_code(repeat.condition)
    )
    needs = f"The new resource needs a `{argument.name}` that depends on"
    if unknown := late_value(module, owner, term.value):
        return (
            f"{needs} `{unknown}`, and a plan fails while that is unknown, as it may be in a "
            "new workspace. Decide on the setting with a flag of its own."
        )
    if argument.name == "for_each" and (secret := sensitive_input(term.value)):
        return f"{needs} `{secret}`, which is sensitive. Wrap that test in `nonsensitive`."
    if variable := late_variable(module, owner, term.value):
        return (
            f"{needs} `{variable}`. Nothing here deploys this module, and the plan fails for a "
            "caller that knows that value only at apply. Take the fix if no caller does."
        )
    return None
