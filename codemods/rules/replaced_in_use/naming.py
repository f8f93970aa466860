"""Changes a fixed `name` to `name_prefix`, so that the old and the new can exist at once."""

from collections.abc import Iterator

import hcl_rewrite as hcl
from codemods import catalogue
from codemods.catalogue.coexistence import coexistence
from codemods.engine.findings import Edit, Fix
from codemods.terraform import values
from codemods.terraform.coexistence import may_change, own_name
from codemods.terraform.deployments import is_library
from codemods.terraform.findings import place
from codemods.terraform.graph import Use, onward, uses_from
from codemods.terraform.lifecycle import ignores
from codemods.terraform.module import Module, address
from codemods.terraform.origins import outcomes
from codemods.terraform.reads import reads_of
from codemods.terraform.scope import open_scope
from codemods.terraform.versions import bare_name_caveat

_PREFIX = "name_prefix"
_ROOMY = 100  # a limit that a computed name is not cut for, as people write none so long
_ONCE = (
    "Deploying replaces it once, under a generated name, so whatever finds it by its present name "
    "must change too."
)


def fixed_name(module: Module, resource: hcl.Block) -> hcl.Attribute | None:
    """The name that its replacement would have too."""
    name = own_name(module, resource)
    return name if isinstance(name, hcl.Attribute) and not naming_caveat(module, resource) else None


def naming_caveat(module: Module, resource: hcl.Block) -> str | None:
    """For a name that is not always fixed, and so is kept."""
    if not isinstance(name := own_name(module, resource), hcl.Attribute):
        return None
    if open_scope(module).argument(resource, _PREFIX) is not None:
        return f"It works only where `name` is null, so that `{_PREFIX}` is used."
    if may_change(module, name):
        return "It works only if `name` changes whenever the resource is replaced."
    return None


def generate_name(module: Module, resource: hcl.Block, name: hcl.Attribute) -> Fix:
    row = coexistence().prefixes[resource.labels[0]]
    readers = list(_readers(module, resource))
    if obstacle := next(_obstacles(module, resource, name, readers), None):
        return Fix.declined(
            f"With a fixed name, the old and the new can't coexist, and `{_PREFIX}` would not do: "
            f"{obstacle}"
        )
    prefix = _prefix(module, name, row.limit)
    if unused := resource.attributes.get(_PREFIX):  # it is null, so the two trade places
        edits = [*hcl.replace(name.value, "null"), *hcl.replace(unused.value, prefix)]
    else:
        edits = [Edit(name.document.path, name.start, name.start + len(name.name), _PREFIX)]
        edits += hcl.replace(name.value, prefix) if prefix != name.value.text else []
    held_by = catalogue.resource(resource.labels[0]).held_by
    holding = held_by.arguments if held_by else ()
    reader = next((x for x in readers if x.resource_type and x.argument not in holding), None)
    return Fix.of(
        edits,
        _ONCE,
        row.caution,
        f"The prefix may have {row.limit} characters at most.",
        reader and f"{address(reader.block)} reads the name, and changes with it.",
        None if prefix.startswith('"') else bare_name_caveat(module, resource.document),
    )


def _prefix(module: Module, name: hcl.Attribute, limit: int) -> str:
    code = name.value.unwrapped
    opening = code.parts[0] if isinstance(code, hcl.Template) and code.parts else ""
    if text := code.string or (isinstance(opening, str) and opening[limit - 1 :] and opening):
        return hcl.quote(f"{text.rstrip('-')}-"[:limit])
    value = open_scope(module).value(name)
    if limit >= _ROOMY and len(values.text_or_none(value) or "") < limit:
        is_quoted = isinstance(code, hcl.Template) and not code.heredoc
        return f'{code.text[:-1].removesuffix("-")}-"' if is_quoted else name.value.text
    match code:
        case hcl.Call(name="substr", arguments=(whole, start, hcl.Literal(value=int(length)))) if (
            start.text == "0" and length >= limit
        ):
            return f"substr({whole.text}, 0, {limit})"
    ending = "\n" if isinstance(code, hcl.Template) and code.heredoc else ""
    cut = f"substr({code.text}{ending}, 0, {limit})"
    return f"try({cut}, null)" if _may_be_null(module, value) else cut


def _may_be_null(module: Module, value: values.Value) -> bool:
    for each in outcomes(value):
        read = values.input_read(each)
        nullable = read[0].variable.value("nullable") if read else None
        refuses = read and not read[1] and nullable and nullable.text == "false"
        if each is None or (read and not refuses and is_library(module)):
            return True
    return False


def _readers(module: Module, resource: hcl.Block) -> Iterator[Use]:
    for read in reads_of(module, [resource]).named:
        for use in uses_from(read.module, [read.argument] * (read.attribute == "name")):
            yield from (x for x in (use, *onward(use)) if x.argument != "depends_on")


def _obstacles(
    module: Module, resource: hcl.Block, name: hcl.Attribute, readers: list[Use]
) -> Iterator[str]:
    if ignores(resource, name.name) or ignores(resource, _PREFIX):
        yield "`ignore_changes` keeps the name. Take that out first."
    for use in readers:
        if use.argument in ("count", "for_each"):
            yield (
                f"the {use.argument} at {place(use.item)} needs the name, which a plan would no "
                "longer know. Give it another key first."
            )
    for argument in _spellings(module, resource, name):
        yield f"{place(argument)} finds it by that name. Refer to the resource there first."


def _spellings(module: Module, resource: hcl.Block, name: hcl.Attribute) -> Iterator[hcl.Attribute]:
    """The arguments of its users and of look-ups that give the same name, but not by reference."""
    scope, held_by = open_scope(module), catalogue.resource(resource.labels[0]).held_by
    lookups = (
        block
        for kind in catalogue.types(lambda row: row.held_by == held_by)
        for block in module.blocks("data", kind)
    )
    arguments = [block.attributes.get(name.name) for block in lookups]
    arguments += [
        argument
        for block in module.resources()
        if held_by and block.labels[0].startswith(held_by.types)
        for argument in block.attributes.values()
        if argument.name in held_by.arguments
    ]
    form = values.form_of(scope.value(name))
    return (x for x in arguments if x and values.form_of(scope.value(x)) == form)
