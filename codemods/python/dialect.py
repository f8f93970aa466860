"""Python's spelling, which is the model's own."""

from codemods.pulumi.dialect import Dialect

DIALECT = Dialect(
    language="Python",
    endings=(".py",),
    entries=("__main__.py",),
    comment="#",
    assignment="=",
    truths=("False", "True"),
    null="None",
    spread="**",
    idioms={},
    checks_types=False,
    plain_types={"text": "str", "number": "float"},
    name=str,
    package=str,
    own_types=("", "Args", "ArgsDict", "_output"),
    nested_types=("Args", "ArgsDict", "Result"),
    nested_homes=("",),
)
