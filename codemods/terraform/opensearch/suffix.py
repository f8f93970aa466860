"""Ties a policy's name to its content, so that an edit replaces the policy."""

from itertools import count

import hcl_rewrite as hcl
from codemods.engine.findings import Edit, Fix
from codemods.terraform.flow import Flow, path_of, resolved
from codemods.terraform.lifecycle import ignore_changes
from codemods.terraform.module import Module, address
from codemods.terraform.names import Names
from codemods.terraform.opensearch.policies import FLOOR
from codemods.terraform.replacement.flags import FLAG, flag_of, is_protected
from codemods.terraform.requirements import requirement, requirements_obstacle

_NAME_LIMIT, _SUFFIX_LENGTH = 32, 6
_STEM_LIMIT = _NAME_LIMIT - _SUFFIX_LENGTH - len("-")
_WHY = f"# AWS providers before {FLOOR} fail to update this policy, so an edit renames it instead."
_INSTEAD = f"Upgrade the provider to {FLOOR}, or apply each edit with `-replace`."
_OVERLAPS = {
    "encryption": "Two encryption policies can't cover the same collection",
    "retention": "AWS doesn't define what two retention policies for the same indexes do",
}


def objection(module: Module, policy: hcl.Block) -> Fix | None:
    """Why the policy can't be replaced by one that is created first, if it can't."""
    kind = resolved(module, policy, "type")
    # Only a security policy has a choice of type.
    implied = {"access": "data", "lifecycle": "retention"}.get(_service_kind(policy))
    policy_type = implied or (kind.string if kind else None)
    random = requirement(module, "random")
    source = (
        random.value.get("source") if random and isinstance(random.value, hcl.ObjectExpr) else None
    )
    if obstacle := module.obstacle(address(policy)) or requirements_obstacle(module):
        return Fix.declined(obstacle)
    if policy_type in _OVERLAPS:
        reason = f"{_OVERLAPS[policy_type]}, so the new one can't be created first."
    elif policy_type not in ("data", "network"):
        reason = "Its type may be `encryption`, and two of those can't cover the same collection."
    elif flag_of(policy) is False or is_protected(policy):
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
    for use in Flow().uses(module, policy.labels, lambda read: path_of(read)[-1] in ("name", "id")):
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
        self._repeated = policy.attributes.get("count") or policy.attributes.get("for_each")

    def edits(self) -> list[Edit]:
        policy = self._policy
        repetition = self._repetition()
        arguments = (policy.attributes.get(name) for name in ("policy", "description"))
        keepers = [(a.name, self._in_local(a, repetition)) for a in arguments if a]
        suffix = self._fresh("random_string", "suffix")
        settings: list[hcl.NewItem] = [repetition, ""] if repetition else []
        settings += [
            hcl.NewAttribute("length", str(_SUFFIX_LENGTH)),
            hcl.NewAttribute("special", "false"),
            hcl.NewAttribute("upper", "false"),
            "",
            hcl.NewAttribute("keepers", hcl.object_of(keepers)),
        ]
        blocks = [hcl.NewBlock("locals", (), self._locals)] if self._locals else []
        blocks.append(hcl.NewBlock("resource", ("random_string", suffix), settings, [_WHY]))
        name = policy.attributes["name"].value
        suffixed = f'"{self._stem(name)}-${{random_string.{suffix}{self._index}.result}}"'
        return [
            *hcl.add_before(policy, *blocks),
            *self._edits,
            *hcl.replace(name, suffixed),
            *ignore_changes(policy, ["policy"], hcl.NewAttribute(FLAG, "true")),
        ]

    @property
    def _index(self) -> str:
        if self._repeated is None:
            return ""
        return "[count.index]" if self._repeated.name == "count" else "[each.key]"

    def _repetition(self) -> hcl.NewAttribute | None:
        """The `count` or `for_each` to copy. Keys that are written out stay in one place."""
        if self._repeated is None:
            return None
        argument, value = self._repeated.name, self._repeated.value
        listed = (p for p in value.walk() if isinstance(p, hcl.TupleExpr | hcl.ObjectExpr))
        if value.line == value.end_line and not any(part.children for part in listed):
            return hcl.NewAttribute(argument, value.text)
        return hcl.NewAttribute(argument, self._move(value, "instances", value.text))

    def _in_local(self, argument: hcl.Attribute, repetition: hcl.NewAttribute | None) -> str:
        """Moves a value to a local, so that the policy and the suffix can't come to differ."""
        value = argument.value
        if isinstance(value.unwrapped, hcl.Traversal):  # the text already has a place of its own
            return value.text
        if repetition is None or not any(hcl.references(value)):
            return self._move(value, argument.name, value.text)
        # One for each instance, so that nothing is evaluated where there is no instance.
        return self._move(value, argument.name, _for_each_instance(value, repetition), self._index)

    def _move(self, value: hcl.Expression, role: str, code: str, index: str = "") -> str:
        name = self._fresh("local", role)
        self._locals.append(hcl.NewAttribute(name, code))
        self._edits += hcl.replace(value, f"local.{name}{index}")
        return f"local.{name}{index}"

    def _stem(self, name: hcl.Expression) -> str:
        """The start of the new name, as the inside of a quoted string."""
        if name.string is not None:
            return hcl.quote(name.string[:_STEM_LIMIT].rstrip("-"))[1:-1]
        known = self._module.resolve(name).string
        fits = known is not None and len(known) <= _STEM_LIMIT
        code = name.unwrapped.text if name.line == name.end_line else name.text
        return f"${{{code}}}" if fits else f"${{substr({code}, 0, {_STEM_LIMIT})}}"

    def _fresh(self, kind: str, role: str) -> str:
        label = self._policy.labels[1].replace("-", "_").removesuffix("_policy")
        qualified = f"{label}_{_service_kind(self._policy)}_{role}"
        if label in ("this", "default", "main", "policy"):
            return self._names.fresh(kind, f"{_service_kind(self._policy)}_{role}", qualified)
        return self._names.fresh(kind, f"{label}_{role}", qualified)


def _service_kind(policy: hcl.Block) -> str:
    """access, security or lifecycle."""
    return policy.labels[0].split("_")[2]


def _for_each_instance(value: hcl.Expression, repetition: hcl.NewAttribute) -> str:
    """A list or map of what `value` is in each instance."""
    taken = {part.root for part in value.walk() if isinstance(part, hcl.Traversal)}
    for loop in value.walk():
        taken.update(loop.variables if isinstance(loop, hcl.ForExpr | hcl.Directive) else ())
    index, key, item = (_unused(wish, taken) for wish in ("index", "key", "value"))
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
    if repetition.name == "count":
        return f"[\nfor {index} in range({repetition.value}) : {code}\n]"
    return f"{{\nfor {key}, {item} in {repetition.value} : {key} => {code}\n}}"


def _unused(wish: str, taken: set[str]) -> str:
    return next(name for n in count() if (name := f"{wish}_{n + 1}" if n else wish) not in taken)
