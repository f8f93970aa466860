"""How a language spells what a message quotes. The model's own words are snake case."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

_SNAKE_CASE = r"(?<![\w./(-])[a-z][a-z\d]*(?:_[a-z\d]+)+(?![\w/(-]|\.\w)"  # and no part of a path


class Dialect(NamedTuple):
    language: str
    endings: tuple[str, ...]  # of its files
    entries: tuple[str, ...]  # the files that Pulumi runs by default
    comment: str  # the mark that starts one
    assignment: str  # between an argument's name and its value
    truths: tuple[str, str]  # false and true
    null: str
    spread: str  # before what is unpacked into a call's arguments
    idioms: Mapping[str, str]  # its own words for those of Python that messages quote
    checks_types: bool  # whether a program fails where a value is not of its declared type
    plain_types: Mapping[str, str]  # its names for `text` and `number`
    name: Callable[[str], str]  # an argument, option, output or function, or a dotted path of them
    package: Callable[[str], str]  # `pulumi` or `pulumi-aws`, as its package manager calls it
    own_types: tuple[str, ...]  # what the SDK adds to a class's name for the types that go with it
    nested_types: tuple[str, ...]  # how the names of the types of its nested objects end
    nested_homes: tuple[str, ...]  # what comes between the package and the module in their paths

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

        Words in snake case are respelled, and so are `protect=True` and `acl="private"`.
        """
        parts = text.split("`")
        parts[::2] = (re.sub(_SNAKE_CASE, lambda x: self.name(x[0]), each) for each in parts[::2])
        parts[1::2] = map(self._respelled, parts[1::2])
        return "`".join(parts)

    def _respelled(self, quoted: str) -> str:
        name, equals, value = quoted.partition("=")
        if quoted in self.idioms or not name.rstrip().replace(".", "_").isidentifier():
            return self.idioms.get(quoted, quoted)
        if not equals or self.assignment == equals:
            return self.name(name) + equals + value
        name, value = name.rstrip(), value.lstrip()
        literals = {"False": self.truths[False], "True": self.truths[True], "None": self.null}
        return self.setting(name, literals.get(value, value))
