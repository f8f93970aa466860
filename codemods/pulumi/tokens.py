"""The type in a URN: which spellings are one type, and which types one kind of live object."""

from functools import cache

from codemods import catalogue
from codemods.catalogue.pulumi_classes import token_of
from codemods.catalogue.states import states

_CLASSES = ("pulumi_", "pulumiverse_")


def is_class(type_: str) -> bool:
    """Whether it is the path of a provider's class, and not a token."""
    return type_.startswith(_CLASSES) and ":" not in type_


def token(type_: str) -> str | None:
    """As a URN has it, if that is known."""
    if not is_class(type_):
        return None if "?" in type_ or ":" not in type_ else type_
    package, *modules, name = type_.partition("_")[2].split(".")
    if name == "Provider" and not modules:
        return f"pulumi:providers:{package.replace('_', '-')}"
    is_bridged = package in catalogue.general().pulumi_packages.values() and len(modules) == 1
    return token_of(package, modules[0], name) if is_bridged else None


@cache
def comparable_type(type_: str) -> str:
    """The same for a class, its token, and each earlier class that the SDK always aliases."""
    if is_class(type_):
        package, *modules, name = type_.partition("_")[2].split(".")
    elif type_.count(":") == 2 and not _is_custom_kind(type_):
        package, module, name = type_.split(":")
        if (package, module) == ("pulumi", "providers"):
            package, module, name = name, "", "Provider"
        elif "/" not in module and package not in catalogue.general().pulumi_versioned_packages:
            return type_
        first, _, last = module.partition("/")
        modules = [first.partition(".")[0], last]
    else:
        return type_
    general = catalogue.general()
    module = next(iter(modules), "").rstrip("_").lower().removeprefix("index")
    version = modules[-1] if module in general.pulumi_unaliased_versions else ""
    module = general.pulumi_former_modules.get(module, module)
    return ".".join((package.replace("-", "_"), module, version, name.lower()))


@cache
def kind_of(type_: str) -> str:
    """One name for all the types that may hold one live object."""
    if _is_custom_kind(type_):
        package, module, name = type_.split(":")
        return f"{package}:{module.partition('/')[0]}:{name}"
    if not is_class(type_):
        return type_
    package, module, _, name = comparable_type(type_).split(".")
    known = catalogue.pulumi_type(type_)
    if module in catalogue.general().pulumi_twin_modules:
        return f"{package}.{catalogue.general().pulumi_twin_modules[module]}..{name}"
    is_twin = module in catalogue.general().pulumi_twin_modules.values()
    return (
        states().family(known.terraform) if known and not is_twin else f"{package}.{module}..{name}"
    )


def share_their_state(old: str, new: str) -> bool:
    """Of two types of one kind: whether the provider reads the state of either as the other's."""
    was, now = catalogue.pulumi_type(old), catalogue.pulumi_type(new)
    is_twin = kind_of(old).split(".")[1:2] in (
        [x] for x in catalogue.general().pulumi_twin_modules.values()
    )
    return is_twin or _is_custom_kind(old) or bool(was and now and was.terraform == now.terraform)


def _is_custom_kind(type_: str) -> bool:
    """A Kubernetes type from outside its own API groups. No SDK aliases its versions."""
    package, _, rest = type_.partition(":")
    group = rest.partition("/")[0]
    is_own = "." not in group or group in catalogue.general().kubernetes_groups
    return package == "kubernetes" and not is_own and type_.count(":") == 2
