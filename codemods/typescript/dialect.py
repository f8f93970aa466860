"""The spelling of TypeScript and JavaScript."""

from codemods.pulumi.dialect import Dialect
from codemods.pulumi.spelling import camel


def _name(path: str) -> str:
    return ".".join(camel(each) if each.islower() else each for each in path.split("."))


def _package(name: str) -> str:
    return f"@pulumi/{name.removeprefix('pulumi-')}"


DIALECT = Dialect(
    language="TypeScript",
    endings=(".ts", ".mts", ".cts", ".js", ".mjs", ".cjs"),
    entries=("index.ts", "index.js"),
    comment="//",
    assignment=": ",
    truths=("false", "true"),
    null="undefined",
    name=_name,
    package=_package,
    own_types=("", "Args", "State", "Result", "OutputArgs", "_output"),
    nested_types=("",),
)
