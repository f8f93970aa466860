"""The spelling of TypeScript and JavaScript."""

from codemods.pulumi.dialect import Dialect
from codemods.pulumi.spelling import camel


def _name(path: str) -> str:
    return ".".join(camel(x) if x[:1].islower() and x.islower() else x for x in path.split("."))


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
    spread="...",
    idioms={
        "bool": "boolean",
        "config.get_bool": "config.getBoolean",
        "json.dumps": "JSON.stringify",
    },
    checks_types=True,
    plain_types={"text": "string", "number": "number"},
    name=_name,
    package=_package,
    own_types=("", "Args", "State", "Result", "OutputArgs", "_output"),
    nested_types=("",),
    nested_homes=("types.input.", "types.output."),
)
