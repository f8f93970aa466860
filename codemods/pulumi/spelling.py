"""The cases in which Pulumi's SDKs spell one name."""

import re


def snake(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def as_class(name: str) -> str:
    """The function `get_ami` has the types `GetAmi...`."""
    return name if name[0].isupper() else pascal(name)


def camel(name: str) -> str:
    return name[0] + pascal(name)[1:]
