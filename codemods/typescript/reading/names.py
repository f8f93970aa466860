"""The model's name for something in a package, and back: `pulumi_aws.lambda_.Function`."""

import keyword
from functools import cache

from codemods.pulumi.spelling import camel, snake

_SCOPES = {"@pulumi": "pulumi_", "@pulumiverse": "pulumiverse_"}
_NOT_PROVIDERS = ("pulumi_policy.", "pulumi_esc_sdk.", "pulumi_query.")
_CORE_FILES = ("resource", "output", "config", "metadata", "stackReference", "invoke")
_IRREGULAR = {"pulumi.root_stack_resource": "pulumi.ROOT_STACK_RESOURCE"}
_ENDINGS = ("", "args", "state", "output", "result", "outputargs")


@cache
def canonical(specifier: str, *parts: str) -> str:
    """For a package that is not Pulumi's, `node:path` gives `module:path.join`."""
    steps = specifier.split("/")
    scope = steps.pop(0) if specifier.startswith("@") and steps[1:] else ""
    name, *folders = steps
    parts = parts[1:] if parts[:1] == ("default",) else parts
    if (scope, name) == ("@pulumi", "pulumi"):
        package, folders = "pulumi", [each for each in folders if each not in _CORE_FILES]
    elif scope in _SCOPES or name.startswith("pulumi-"):
        package = _SCOPES.get(scope, "pulumi_") + name.removeprefix("pulumi-").replace("-", "_")
    else:
        return ".".join((f"module:{specifier.removeprefix('node:')}", *parts))
    folders = [x for x in (each.removesuffix(".js") for each in folders) if x != "index"]
    if folders and parts and _defines(folders, parts[0], package):
        folders.pop()
    words = (x if x[:1].isupper() else snake(x) for x in (*folders, *parts))
    path = ".".join((package, *(x + "_" * keyword.iskeyword(x) for x in words)))
    return _IRREGULAR.get(path, path)


def _defines(folders: list[str], name: str, package: str) -> bool:
    """Whether the last step is the class's own file, as in `@pulumi/aws/s3/bucket`."""
    file = folders[-1]
    is_service = (
        len(folders) == 1
        and package in ("pulumi_aws", "pulumi_gcp")
        and file.islower()
        and file != "provider"
    )
    return not is_service and any(name.lower() == file.lower() + x for x in _ENDINGS)


def written(path: str) -> tuple[str, tuple[str, ...]]:
    """The package, and the properties that lead from it to the name."""
    regular = next((key for key, each in _IRREGULAR.items() if each == path), path)
    package, *parts = regular.split(".")
    scope, _, name = package.partition("_")
    words = (x if x[:1].isupper() else camel(x.removesuffix("_")) for x in parts)
    return f"@{scope}/{name.replace('_', '-') or 'pulumi'}", tuple(words)


def is_providers(path: str) -> bool:
    return path.startswith(tuple(_SCOPES.values())) and not path.startswith(_NOT_PROVIDERS)


def is_look_up(path: str) -> bool:
    return is_providers(path) and path.rpartition(".")[2].startswith("get_")
