"""Names for what a fix adds."""

from codemods.terraform.module import Module


class Names:
    """Hands out names that nothing in the module has, nor anything handed out before."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._given: set[str] = set()

    def fresh(self, kind: str, *wishes: str) -> str:
        """The first free wish, or the last with a number. `kind` is "local" or a resource type."""
        name = next((wish for wish in wishes if not self._taken(kind, wish)), wishes[-1])
        number = 1
        while self._taken(kind, name):
            number += 1
            name = f"{wishes[-1]}_{number}"
        self._given.add(f"{kind}.{name}")
        return name

    def _taken(self, kind: str, name: str) -> bool:
        module, address = self._module, f"{kind}.{name}"
        declared = (
            name in module.locals if kind == "local" else module.block("resource", kind, name)
        )
        return bool(declared) or address in self._given or address in module.declared_aside
