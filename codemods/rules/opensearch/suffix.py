"""Derives a policy's name from its content, so that an edit replaces the policy."""

import hcl_rewrite as hcl
from codemods import catalogue
from codemods.engine.findings import Edit, Fix
from codemods.rules.opensearch.policies import FLOOR
from codemods.terraform.graph import uses_from
from codemods.terraform.instances import repetition
from codemods.terraform.lifecycle import CREATE_FIRST, flag_of, ignore_changes, is_protected
from codemods.terraform.module import Module, address
from codemods.terraform.names import Names, names_in, unused
from codemods.terraform.reads import reads_of
from codemods.terraform.requirements import requirement
from codemods.terraform.scope import open_scope
from codemods.terraform.values import text_or_none
from hcl_rewrite.new_code import keyword

_SUFFIX_LENGTH = 6
_WHY = f"# AWS providers before {FLOOR} fail to update this policy, so an edit renames it instead."
_INSTEAD = f"Upgrade the provider to {FLOOR}, or apply each edit with `-replace`."


def objection(module: Module, policy: hcl.Block) -> Fix | None:
    """Why the policy can't be replaced by one that is created first, if it can't."""
    types = catalogue.resource(policy.labels[0]).policy_types
    given = text_or_none(open_scope(module).argument(policy, "type"))
    policy_type = next(iter(types)) if len(types) == 1 else given
    random = requirement(module, "random")
    source = (
        random.value.get("source") if random and isinstance(random.value, hcl.ObjectExpr) else None
    )
    if overlap := types.get(policy_type or ""):
        reason = f"{overlap}, so the new one can't be created first."
    elif policy_type not in types:
        reason = "Its type may be `encryption`, and two of those can't cover the same collection."
    elif flag_of(policy, CREATE_FIRST) is False or is_protected(policy):
        reason = "Its lifecycle block rules out replacing it this way."
    elif source and not (source.string or "").lower().endswith("/random"):
        reason = "The provider name `random` is taken by another provider."
    elif not {"name", "policy"} <= policy.attributes.keys():
        reason = "It lacks `name` or `policy`."
    else:
        return None
    return Fix.declined(f"{reason} {_INSTEAD}")


def renaming_caveat(module: Module, policy: hcl.Block) -> str | None:
    """A resource that takes its own name from the policy would be replaced along with it."""
    for read in reads_of(module, [policy]).named:
        for use in uses_from(read.module, [read.argument] * (read.attribute in ("name", "id"))):
            if use.resource_type:
                return f"{address(use.block)} reads its name, so each edit would change that too."
    return None


class Suffix:
    """The edits for one policy."""

    def __init__(self, module: Module, policy: hcl.Block, names: Names) -> None:
        self._module = module
        self._policy = policy
        self._names = names
        self._locals: list[hcl.NewAttribute] = []
        self._edits: list[Edit] = []
        self._repeated = repetition(module, policy)
        limit = catalogue.resource(policy.labels[0]).name_limit or 0
        self._stem_limit = limit - _SUFFIX_LENGTH - len("-")

    def edits(self) -> list[Edit]:
        policy = self._policy
        copied = self._repetition()
        arguments = (policy.attributes.get(name) for name in ("policy", "description"))
        keepers = [(a.name, self._in_local(a, copied)) for a in arguments if a]
        suffix = self._fresh("random_string", "suffix")
        settings: list[hcl.NewItem] = [copied, ""] if copied else []
        settings += [
            hcl.NewAttribute("length", str(_SUFFIX_LENGTH)),
            hcl.NewAttribute("special", "false"),
            hcl.NewAttribute("upper", "false"),
            "",
            hcl.NewAttribute("keepers", hcl.object_of(keepers)),
        ]
        if self._repeated and self._repeated.by == "enabled":
            enabled = hcl.NewAttribute("enabled", self._repeated.code.text)
            settings.append(hcl.NewBlock("lifecycle", (), [enabled]))
        blocks = [hcl.NewBlock("locals", (), self._locals)] if self._locals else []
        blocks.append(hcl.NewBlock("resource", ("random_string", suffix), settings, [_WHY]))
        name = policy.attributes["name"].value
        suffixed = f'"{self._stem(name)}-${{random_string.{suffix}{self._index}.result}}"'
        return [
            *hcl.add_before(policy, *blocks),
            *self._edits,
            *hcl.replace(name, suffixed),
            *ignore_changes(policy, ["policy"], hcl.NewAttribute(CREATE_FIRST, "true")),
        ]

    @property
    def _index(self) -> str:
        by = self._repeated.by if self._repeated else ""
        return {"count": "[count.index]", "for_each": "[each.key]"}.get(by, "")

    def _repetition(self) -> hcl.NewAttribute | None:
        """The `count` or `for_each` to copy. Keys that are written out stay in one place."""
        if self._repeated is None or self._repeated.by == "enabled":
            return None
        argument, value = self._repeated
        listed = (p for p in value.walk() if isinstance(p, hcl.TupleExpr | hcl.ObjectExpr))
        if value.line == value.end_line and not any(part.children for part in listed):
            return hcl.NewAttribute(argument, value.text)
        return hcl.NewAttribute(argument, self._move(value, "instances", value.text))

    def _in_local(self, argument: hcl.Attribute, copied: hcl.NewAttribute | None) -> str:
        """Moves a value to a local, so that the policy and the suffix can't come to differ."""
        value = argument.value
        if isinstance(value.unwrapped, hcl.Traversal):  # the text already has a place of its own
            return value.text
        if copied is None or not any(hcl.references(value)):
            return self._move(value, argument.name, value.text)
        # One for each instance, so that nothing is evaluated where there is no instance.
        return self._move(value, argument.name, _for_each_instance(value, copied), self._index)

    def _move(self, value: hcl.Expression, role: str, code: str, index: str = "") -> str:
        name = self._fresh("local", role)
        self._locals.append(hcl.NewAttribute(name, code))
        self._edits += hcl.replace(value, f"local.{name}{index}")
        return f"local.{name}{index}"

    def _stem(self, name: hcl.Expression) -> str:
        """The start of the new name, as the inside of a quoted string."""
        if name.string is not None:
            return hcl.quote(name.string[: self._stem_limit].rstrip("-"))[1:-1]
        known = self._module.resolve(name).string
        fits = known is not None and len(known) <= self._stem_limit
        code = name.unwrapped.text if name.line == name.end_line else name.text
        return f"${{{code}}}" if fits else f"${{substr({code}, 0, {self._stem_limit})}}"

    def _fresh(self, kind: str, role: str) -> str:
        label = self._policy.labels[1].replace("-", "_").removesuffix("_policy")
        qualified = f"{label}_{_service_kind(self._policy)}_{role}"
        if label in ("this", "default", "main", "policy"):
            return self._names.fresh(kind, f"{_service_kind(self._policy)}_{role}", qualified)
        return self._names.fresh(kind, f"{label}_{role}", qualified)


def _service_kind(policy: hcl.Block) -> str:
    """access, security or lifecycle."""
    return policy.labels[0].split("_")[2]


def _for_each_instance(value: hcl.Expression, copied: hcl.NewAttribute) -> str:
    """A list or map of what `value` is in each instance."""
    index, key, item = (unused(wish, names_in([value])) for wish in ("index", "key", "value"))
    variables: dict[tuple[str, ...], str] = {
        ("count", "index"): index,
        ("each", "key"): key,
        ("each", "value"): item,
    }
    whole = {"count": f"{{ index = {index} }}", "each": f"{{ key = {key}, value = {item} }}"}
    edits = []
    for reference in hcl.references(value):
        if variable := variables.get(reference.names[:2]):
            edits += hcl.replace(reference.prefix(1), variable)
        elif reference.root in whole:
            edits += hcl.replace(reference.prefix(0), whole[reference.root])
    code = value.text_with(edits)
    if copied.name == "count":
        return f"[\nfor {index} in range({copied.value}) : {code}\n]"
    return f"{{\nfor {key}, {item} {keyword('in', copied.value)} : {key} => {code}\n}}"
