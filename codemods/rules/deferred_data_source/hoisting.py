"""Put references behind locals."""

import hcl_rewrite as hcl
from codemods.engine.findings import Fix
from codemods.terraform.files import terraform_twin
from codemods.terraform.findings import obstacle
from codemods.terraform.instances import repetition
from codemods.terraform.module import NOT_RESOURCES, Module
from codemods.terraform.names import Names

_WHY = "# Through locals, data sources are read at plan time even when these resources change."
_SAY_NOTHING = ("this", "default", "main", "self")
_VAGUE_KINDS = ("group", "account", "key", "provider", "identity", "stream", "point", "system")


class Hoister:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._names = Names(module)
        self._new: dict[str, str] = {}
        self._existing: dict[str, str] = {}
        for name, local in module.locals.items():
            value = local.value.unwrapped
            one_engine_only = terraform_twin(local.document.path) in module.side_sources
            hidden = one_engine_only or obstacle(module, f"local.{name}")
            if isinstance(value, hcl.Traversal) and not hidden:
                self._existing.setdefault(_spelling(value), name)
        self._homes = {x.document: x for x in reversed(module.blocks("locals")) if _is_home(x)}

    def fix(self, block: hcl.Block, references: list[hcl.Traversal], *caveats: str | None) -> Fix:
        edits = []
        added = {}
        for reference in references:
            hoisted, name = self._local_for(reference)
            edits += hcl.replace(hoisted, f"local.{name}")
            if name not in self._module.locals:
                added[name] = hcl.NewAttribute(name, hoisted.text)
        # Whoever needs the same new local or block waits a pass, and then finds it there.
        claims = {f"local.{name}" for name in added}
        if home := self._homes.get(block.document):
            edits += [edit for local in added.values() for edit in hcl.add(home, local)]
        elif added:
            edits += hcl.add_before(block, hcl.NewBlock("locals", (), [*added.values()], [_WHY]))
            claims.add(block.document.path)
        return Fix.of(edits, *caveats)._replace(claims=frozenset(claims))

    def _local_for(self, reference: hcl.Traversal) -> tuple[hcl.Traversal, str]:
        prefixes = [reference.prefix(count) for count in range(len(reference.steps), 0, -1)]
        for prefix in (prefix for prefix in prefixes if _can_stand_for(prefix, reference)):
            if name := self._existing.get(_spelling(prefix)):
                return prefix, name
        hoisted = self._hoistable(reference)
        spelling = _spelling(hoisted)
        if spelling not in self._new:
            self._new[spelling] = self._names.fresh("local", *_wishes(hoisted))
        return hoisted, self._new[spelling]

    def _hoistable(self, reference: hcl.Traversal) -> hcl.Traversal:
        """As much as is valid whatever the count: `x[0].arn` fails in a local when it is 0.

        So does `x.arn` when `enabled` is off.
        """
        resource = self._module.target(reference)
        repeated = resource and repetition(self._module, resource)
        if not repeated or repeated.by == "count":
            match reference.steps:
                case (_, hcl.Step(name=str()), *_):
                    return reference.prefix(2)
                case (_, splat, hcl.Step(name=str())) if splat.is_splat:
                    return reference
        return reference.prefix(1)


def _can_stand_for(prefix: hcl.Traversal, reference: hcl.Traversal) -> bool:
    """Not if a key may mean something else there, nor if it would cut a splat short."""
    fixed_keys = all(isinstance(key, hcl.Literal) for key in prefix.children)
    return fixed_keys and (prefix.end == reference.end or not any(s.is_splat for s in prefix.steps))


def _spelling(reference: hcl.Traversal) -> str:
    steps = (s.name or (f"[{s.key.text}]" if s.key else "*") for s in reference.steps)
    return ".".join([reference.root, *steps])


def _is_home(block: hcl.Block) -> bool:
    """A block that holds nothing but references to resources, as the one that we add does."""
    values = [attribute.value.unwrapped for attribute in block.attributes.values()]
    return all(isinstance(v, hcl.Traversal) and v.root not in NOT_RESOURCES for v in values)


def _wishes(hoisted: hcl.Traversal) -> list[str]:
    """`aws_s3_bucket.reports.arn` gives reports_bucket_arn, then reports_s3_bucket_arn."""
    kind = hoisted.root.split("_")[1:] or [hoisted.root]
    short = kind[-2:] if kind[-1] in _VAGUE_KINDS else kind[-1:]
    name = hoisted.names[1].replace("-", "_").split("_")
    attribute = (hoisted.steps[-1].name or "") if len(hoisted.steps) > 1 else ""
    ending = ["name"] if attribute == kind[-1] else attribute.split("_")
    ending = ending[1:] if ending[0] == kind[-1] else ending
    plural = "s" if any(step.is_splat for step in hoisted.steps) else ""
    stems = [name if kind[-1] in name else name + [w for w in short if w not in name], name + kind]
    if hoisted.names[1] in _SAY_NOTHING:
        stems[0] = kind
    return ["_".join(filter(None, stem + ending)) + plural for stem in stems]
