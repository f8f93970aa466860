"""How every Terraform finding is made, so that no rule has to think of the files we don't patch."""

import posixpath
from collections.abc import Iterable, Iterator

import hcl_rewrite as hcl
from codemods.engine.findings import Edit, Finding, Fix
from codemods.terraform.deployments import is_showcase
from codemods.terraform.files import is_json, is_override
from codemods.terraform.module import Module, address, items_touched

PROVIDERS = "required_providers"  # counts as an address


def finding(
    module: Module,
    block: hcl.Block,
    message: str,
    fix: Fix,
    at: hcl.Node | None = None,
    rests_on: Iterable[str] = (),
) -> Finding:
    """A finding about a top-level block, shown at its first line or at code inside it.

    The fix is declined where a side file has a say in that block, in one that the fix changes, or
    in one of the addresses that it `rests_on`.
    """
    path, place = block.document.path, at or block
    if fix.edits or is_json(path):
        reasons = (obstacle(module, address(block), *rests_on), *_in_the_way(module, fix.edits))
        fix = next((Fix.declined(reason) for reason in reasons if reason), fix)
    if fix.safety == "safe" and (caveat := _unread_caller(module)):
        fix = Fix.of(fix.edits, caveat)._replace(claims=fix.claims)
    if is_json(path):
        from codemods.terraform.json_syntax import position

        line, column = position(module.project.source(path), block)
        return Finding(path, line, column, address(block), message, fix)
    end_line = at.end_line if at else 0
    return Finding(
        path, place.line, place.column, address(block), message, fix, (block.line,), end_line
    )


def place(node: hcl.Node) -> str:
    path = node.document.path
    return path if path.endswith(".json") else f"{path}:{node.line}"


def obstacle(module: Module, *addresses: str) -> str | None:
    """Why what is declared under these addresses can't be patched, if it can't."""
    for name in addresses:
        if path := declared_aside(module).get(name):
            if name == PROVIDERS:
                return f"Providers are declared in {path}. Make the change there by hand."
            return f"{name} is declared in {_kind(path)}, {path}. Make the change by hand."
    return None


def declared_aside(module: Module) -> dict[str, str]:
    """The addresses that side files declare, locals included, and where."""
    return module.memo(_declarations)


def _unread_caller(module: Module) -> str | None:
    broken = (parent for each in module.with_callers() for parent in each.broken_callers)
    if parent := next((each for each in broken if not is_showcase(each)), None):
        return (
            f"The module in {parent.folder or 'the root'} may call this one and doesn't parse, so "
            "its versions and inputs are not known. Mend that first."
        )
    return None


def _declarations(module: Module) -> dict[str, str]:
    return {
        name: path
        for path, source in module.side_sources.items()
        for block in module.document(source).blocks()
        for name in _declared_by(block, block.items)
    }


def _declared_by(block: hcl.Block, items: Iterable[hcl.Attribute | hcl.Block]) -> list[str]:
    if block.type == "locals":
        return [f"local.{item.name}" for item in items if isinstance(item, hcl.Attribute)]
    if block.type == "terraform":
        return [PROVIDERS for x in items if isinstance(x, hcl.Block) and x.type == PROVIDERS]
    return [address(block)] if block.labels else []


def _in_the_way(module: Module, edits: Iterable[Edit]) -> Iterator[str | None]:
    own = {source.path for source in (*module.sources, *module.side_sources.values())}
    for edit in edits:
        home = module if edit.path in own else module.at(posixpath.dirname(edit.path))
        if edit.path in home.side_sources:
            yield f"The fix would change {_kind(edit.path)}, {edit.path}. Make the change by hand."
        elif home.side_sources and (source := home.project.find(edit.path)):
            for block in items_touched(home.document(source), edit):
                if isinstance(block, hcl.Block):
                    yield obstacle(home, *_declared_by(block, items_touched(block, edit)))


def _kind(path: str) -> str:
    if is_override(path):
        return "an override file"
    return "a JSON file" if is_json(path) else "a file with a .tofu twin"
