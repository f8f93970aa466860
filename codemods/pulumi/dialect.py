"""How a language spells what a message quotes. The model's own words are snake case."""

from collections.abc import Callable
from typing import NamedTuple


class Dialect(NamedTuple):
    language: str
    endings: tuple[str, ...]  # of its files
    entries: tuple[str, ...]  # the files that Pulumi runs by default
    comment: str  # the mark that starts one
    assignment: str  # between an argument's name and its value
    truths: tuple[str, str]  # false and true
    null: str
    name: Callable[[str], str]  # an argument, option, output or function, or a dotted path of them
    package: Callable[[str], str]  # `pulumi` or `pulumi-aws`, as its package manager calls it
    own_types: tuple[str, ...]  # what the SDK adds to a class's name for the types that go with it
    nested_types: tuple[str, ...]  # how the names of the types of its nested objects end

    def setting(self, name: str, value: bool | str = True) -> str:
        """Such as `protect=True`. A string is the value's code."""
        code = self.truths[value] if isinstance(value, bool) else value
        return f"{self.name(name)}{self.assignment}{code}"

    def sdk_name(self, path: str) -> str:
        """`pulumi_aws.s3.Bucket` or `pulumi_aws.get_region`, as code that imports `aws` has it."""
        package, *parts = path.removeprefix("pulumi_").split(".")
        return ".".join([package, *map(self.name, parts)])

    def directive(self, text: str) -> str:
        return f"{self.comment} stackmend: {text}"

    def worded(self, text: str) -> str:
        """A message in the model's words, which quotes nothing of the user's.

        What it has in backticks is respelled: `depends_on`, `protect=True`, `acl="private"`.
        """
        parts = text.split("`")
        parts[1::2] = map(self._respelled, parts[1::2])
        return "`".join(parts)

    def _respelled(self, quoted: str) -> str:
        name, equals, value = quoted.partition("=")
        if not name.replace(".", "_").isidentifier():
            return quoted
        if not equals:
            return self.name(name)
        literals = {"False": self.truths[False], "True": self.truths[True], "None": self.null}
        return self.setting(name, literals.get(value, value))
