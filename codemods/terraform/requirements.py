"""Changes to `required_providers` and to the constraints in it."""

import hcl_rewrite as hcl
from codemods.engine.findings import Edit
from codemods.engine.versions import Versions, segments
from codemods.terraform.module import Module
from codemods.terraform.version_constraints import Constraint, admitted


def requirement(module: Module, name: str) -> hcl.Attribute | None:
    entries = (block.attributes.get(name) for block in _required_providers(module))
    return next(filter(None, entries), None)


def require(module: Module, name: str, version: str, fallback: hcl.Document) -> list[Edit]:
    """Declare a HashiCorp provider, or give a version to its entry.

    With no `terraform` block anywhere, one is added at the top of `fallback`.
    """
    entry = requirement(module, name)
    if entry and isinstance(entry.value, hcl.ObjectExpr):
        return hcl.set_key(entry.value, "version", hcl.quote(version))
    if entry:
        return hcl.replace(entry.value, hcl.quote(version))
    fields = [("source", hcl.quote(f"hashicorp/{name}")), ("version", hcl.quote(version))]
    new = hcl.NewAttribute(name, hcl.object_of(fields))
    if providers := _required_providers(module):
        return hcl.add(providers[0], new)
    block = hcl.NewBlock("required_providers", (), [new])
    if settings := module.blocks("terraform"):
        beside_version = (s for s in settings if "required_version" in s.attributes)
        return hcl.add(next(beside_version, settings[0]), block)
    return hcl.add_before(fallback.items[0], hcl.NewBlock("terraform", (), [block]))


def raised(constraint: Constraint, name: str, floor: str) -> str | None:
    """The least change that requires the floor. None if that would leave its major version."""

    def versions(*clauses: str) -> Versions:
        return admitted(name, constraint._replace(text=",".join(clauses)))

    clauses, major = constraint.text.split(","), segments(floor)[0]
    if not versions(*clauses).admits(str(major), str(major + 1)):
        return None
    clauses = [each if versions(each).admits(floor) else _moved(each, floor) for each in clauses]
    if not versions(*clauses).within(floor):
        floors = [at for at, clause in enumerate(clauses) if _operator(clause) in (">=", ">", "~>")]
        if floors:
            highest = max(floors, key=lambda at: segments(_number(clauses[at])))
            clauses[highest] = _moved(clauses[highest], floor)
        else:
            clauses = [f">= {floor}", f" {clauses[0].lstrip()}", *clauses[1:]]
    result = versions(*clauses)
    return ",".join(clauses) if result.spans and result.within(floor) else None


def _moved(clause: str, floor: str) -> str:
    """The clause about the floor instead, with its spacing and as many digits as it had."""
    operator, number = _operator(clause), _number(clause)
    major, minor, *_ = (*segments(floor), 0)
    moved = clause.replace(
        number, f"{major}.{minor + (operator == '<')}" + ".0" * (len(segments(number)) > 2)
    )
    return moved.replace(">", ">=") if operator == ">" else moved


def _number(clause: str) -> str:
    return clause.strip("<>=!~ \t")


def _operator(clause: str) -> str:
    return clause.replace(_number(clause), "").strip()


def _required_providers(module: Module) -> list[hcl.Block]:
    return [b for each in module.blocks("terraform") for b in each.blocks("required_providers")]
