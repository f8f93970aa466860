"""Names for new variables and resources, clear of the program's own and of each other."""

import keyword
from itertools import chain, count

import libcst as cst

from codemods.catalogue.s3.settings import Setting
from codemods.python.reading.values import Value
from codemods.python.s3.classes import snake
from codemods.python.sdk.calls import Resource
from codemods.python.writing.code import Binds, operand
from codemods.python.writing.style import style_of

_SUFFIXES = {"lifecycle_rule": "lifecycle", "cors_rule": "cors", "grant": "acl"}


class Names:
    """Shared by all fixes of a pass, as any of them may be applied together."""

    def __init__(self) -> None:
        self._given: dict[tuple[cst.CSTNode, str], str] = {}
        self._taken: set[tuple[cst.CSTNode, str]] = set()

    def variable(self, wish: str, owner: Resource) -> str:
        """A free name, or `self.name`, where the owner is made. The same wish gets the same one."""
        if (owner.call, wish) not in self._given:
            file = owner.file
            statement = file.statement(owner.call)
            cls = file.enclosing(statement, cst.ClassDef) if "." in wish else None
            scope = cls or file.scopes.scope(statement)
            second = "s3_bucket" if wish == "bucket" else wish
            names = chain((wish, second), (f"{wish}_{number}" for number in count(2)))
            name = next(
                name
                for name in names
                if (scope, name) not in self._taken and file.scopes.is_free(name, statement)
            )
            self._taken.add((scope, name))
            self._given[owner.call, wish] = name
        return self._given[owner.call, wish]


def suffix_of(setting: Setting) -> str:
    return _SUFFIXES.get(setting.argument, setting.title.lower().replace(" ", "_"))


def wish_for(resource: Resource, kind: str) -> str:
    """A name for a resource that has no variable, from its logical name if that is spelled out."""
    given = resource.name
    parts = given.file.within(given.node, cst.FormattedStringText) if given else []
    text = snake((given and given.string) or " ".join(part.value for part in parts))
    words = "".join(char if char.isascii() and char.isalnum() else " " for char in text).split()
    name = "_".join(words if set(kind.split("_")) & set(words) else [*words, kind])
    return name if name.isidentifier() and not keyword.iskeyword(name) else kind


def logical_name(name: Value, ending: str) -> str:
    """The code for a name with an ending such as `-cors`."""
    style, node, code = style_of(name.file), name.node, name.code
    if (
        isinstance(node, cst.BinaryOperation)
        and isinstance(node.operator, cst.Add)
        and not node.lpar
    ):
        last = name.at(node.right)
        if isinstance(last.node, cst.SimpleString | cst.FormattedString):
            return code.removesuffix(last.code) + logical_name(last, ending)
    if isinstance(node, cst.SimpleString) and name.string is not None:
        return style.string(name.string + ending)
    if isinstance(node, cst.FormattedString) and not node.lpar:
        return code.removesuffix(node.end) + ending + node.end
    if not set(code) & set("\"'\\\n{}:!#"):
        return f"f{style.quote}{{{code}}}{ending}{style.quote}"
    return f"{operand(code, Binds.OPERATOR)} + {style.string(ending)}"
