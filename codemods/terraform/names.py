"""Names for what a fix adds."""

from collections.abc import Container, Iterable
from itertools import chain, count

import hcl_rewrite as hcl
from codemods.terraform.findings import declared_aside
from codemods.terraform.module import Module


class Names:
    """Hands out names that nothing in the module has, nor anything handed out before."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._given: set[str] = set()

    def fresh(self, kind: str, *wishes: str) -> str:
        """The first free wish, or the last with a number. `kind` is "local" or a resource type."""
        name = self.free(kind, *wishes)
        self._given.add(f"{kind}.{name}")
        return name

    def free(self, kind: str, *wishes: str) -> str:
        """As `fresh`, for what several fixes may share. `kind` may be "data.TYPE" too."""
        names = chain(wishes, _numbered(wishes[-1]))
        return next(name for name in names if not self._taken(kind, name))

    def _taken(self, kind: str, name: str) -> bool:
        module, address = self._module, f"{kind}.{name}"
        labels = kind.split(".") if "." in kind else ("resource", kind)
        declared = name in module.locals if kind == "local" else module.block(*labels, name)
        return bool(declared) or address in self._given or address in declared_aside(module)


def unused(wish: str, taken: Container[str]) -> str:
    return next(name for name in _numbered(wish) if name not in taken)


def names_in(nodes: Iterable[hcl.Attribute | hcl.Block | hcl.Expression]) -> set[str]:
    """Every first name in some code, free or bound. A new variable must be none of them."""
    names = set()
    for node in nodes:
        if isinstance(node, hcl.Block):
            names |= names_in(node.items)
            continue
        for part in (node.value if isinstance(node, hcl.Attribute) else node).walk():
            if isinstance(part, hcl.Traversal):
                names.add(part.root)
            elif isinstance(part, hcl.ForExpr | hcl.Directive):
                names.update(part.variables)
    return names


def _numbered(wish: str) -> Iterable[str]:
    return (f"{wish}_{number}" if number > 1 else wish for number in count(1))
