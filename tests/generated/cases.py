"""A case from a seed: modules with traps, and the inputs that they are deployed with."""

import random
from typing import NamedTuple

from tests.generated import buckets, lifecycles, policies, renames
from tests.generated.code import arguments, block, literal
from tests.generated.draft import Draft

PROVIDERS = ("5.100.0", "6.46.0")
SEEDS_A_PROVIDER = 500
# Where each trap is drawn from. A trap that is cheap to apply may be common.
TRAPS = ["split"] * 7 + ["policy"] * 3 + ["rename"] * 7 + ["in use", "scaled", "standalone"]
VERSIONS = "versions.tf"
UNEMULATED = "scaling.tf"


class Case(NamedTuple):
    seed: int
    aws: str | None  # the version of the provider, if it needs one
    is_tofu: bool  # only OpenTofu can read it
    base: dict[str, str]  # what is deployed
    files: dict[str, str]  # what stackmend is run on: the same, but for renames
    unseen: dict[str, str]  # the caller of a library
    inputs: dict[str, str]  # what its tfvars file says

    @property
    def name(self):
        return f"case-{self.seed}"

    @property
    def root(self):
        return f"{self.name}/caller" if self.unseen else self.name


def case(seed):
    chance = random.Random(seed)
    shape = chance.choice(["root", "root", "child", "library", "library"])
    is_tofu = chance.random() < 0.15
    draft = Draft(chance, f"case-{seed}", is_called=shape != "root", is_tofu=is_tofu)
    trap = chance.choice(TRAPS)
    _set(draft, trap)
    if shape == "library":  # with a default for every variable, it would pass for a root
        draft.variable('"given"', "required")
    aws = None if trap == "rename" else PROVIDERS[seed // SEEDS_A_PROVIDER % len(PROVIDERS)]
    base, files = (_module(draft, side, aws) for side in ("base", "new"))
    if draft.renamable and draft.maybe(0.15):
        label = draft.one_of(*draft.renamable)
        base = {path: text.replace(label, f"former_{label}") for path, text in base.items()}

    unseen, inputs = {}, {}
    if shape == "root":
        inputs = draft.inputs
        settings = {draft.one_of("terraform.tfvars", "prod.tfvars"): _file(arguments(inputs), "\n")}
        base, files = base | settings, files | settings
    elif shape == "library":
        unseen = {"caller/main.tf": _caller(draft, "../")}
    else:
        caller = {"main.tf": _caller(draft, "./child")}
        base, files = (_under("child", each) | caller for each in (base, files))
    return Case(seed, aws, is_tofu, base, files, unseen, inputs)


def _set(draft, trap):
    match trap:
        case "split":
            bucket = buckets.inline_settings(draft)
            if draft.maybe(0.2):
                policies.deferred_policy(draft, bucket)
        case "policy":
            policies.deferred_policy(draft)
        case "rename":
            renames.rename(draft)
        case "in use":
            lifecycles.replaced_in_use(draft)
        case "scaled":
            lifecycles.autoscaled(draft)
        case "standalone":
            buckets.standalone_settings(draft)


def _module(draft, side, aws):
    blocks = [text for only, text in draft.blocks if only in (None, side)]
    if draft.locals:
        blocks.insert(0, block("locals", arguments(draft.locals)))
    providers = aws and block(
        "required_providers",
        f"aws = {literal({'source': 'hashicorp/aws', 'version': draft.aws or f'~> {aws}'})}",
    )
    files = {
        "main.tofu" if draft.is_tofu else "main.tf": _file(blocks),
        "variables.tf": _file(draft.variables),
        UNEMULATED: _file(draft.unemulated),
        VERSIONS: _file([block("terraform", 'required_version = ">= 1.7"', providers)]),
    }
    return {path: text for path, text in (files | draft.files).items() if text}


def _caller(draft, source):
    """It has one instance of the call at most, as the names of live objects are fixed."""
    repeated = draft.one_of(None, None, "count = 1", 'for_each = toset(["only"])')
    call = block('module "it"', f'source = "{source}"', repeated, arguments(draft.inputs))
    has_outputs = any(text.startswith("output") for _, text in draft.blocks)
    output = block('output "all"', "value = module.it")
    return _file([*draft.in_caller, call, *[output] * has_outputs])


def _under(folder, files):
    return {f"{folder}/{path}": text for path, text in files.items()}


def _file(items, between="\n\n"):
    return between.join(items) + "\n" if items else ""
