"""The cure that turns a `template_file` data source into a local."""

from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase

import hcl_rewrite as hcl
from codemods import catalogue
from codemods.engine.findings import Declined, Edit, Fix
from codemods.errors import FileError
from codemods.gathering import reachable
from codemods.terraform.extraction.code import Renames, bare, branch, read, renamed, roots
from codemods.terraform.extraction.conditions import choose
from codemods.terraform.extraction.presence import Term, Undecided, is_switch, shows_null
from codemods.terraform.files import local_folder
from codemods.terraform.findings import place
from codemods.terraform.graph import uses_from
from codemods.terraform.instances import repetition
from codemods.terraform.module import Mention, Module, address, name_of
from codemods.terraform.names import Names, names_in, unused
from codemods.terraform.origins import declared_type, outcomes, sensitive_input
from codemods.terraform.reads import parents_in
from codemods.terraform.templating import as_expression
from codemods.terraform.upgrading.places import scope_in
from codemods.terraform.upgrading.sites import Subject
from codemods.terraform.values import Value
from codemods.terraform.versions import bare_name_caveat, versions
from hcl_rewrite.new_code import keyword

_ARGUMENTS = {"template", "vars", "count", "for_each"}
_GIVE_TEXT = frozenset(
    {"text", "jsonencode", "yamlencode", "join", "format", "replace", "lower", "upper", "file"}
    | {"base64encode", "trimspace", "tostring", "indent", "templatefile"}
)


def to_local(subject: Subject) -> Fix:
    module, block = subject.module, subject.block
    others = [x for x in block.items if getattr(x, "name", "") not in _ARGUMENTS]
    template = block.value("template")
    if block.block("vars"):
        raise Declined("`vars {` is Terraform 0.11 syntax. Run `terraform 0.12upgrade` first.")
    if others or template is None:
        extra = f"`{name_of(others[0])}`" if others else "a missing `template`"
        raise Declined(f"It has to become a local, which has nothing like {extra}.")
    names = Names(module)
    name = names.fresh("local", block.labels[1], f"{block.labels[1]}_rendered")
    rendering = _Rendering(module, block, template, names.fresh("local", f"{name}_template"))
    code = rendering.repeated()
    comments = [x.text for x in block.document.comments_in(block) if x.text not in code]
    comments = [x for x in comments if all(x not in each.value for each in rendering.locals)]
    new = hcl.NewBlock("locals", (), [*rendering.locals, hcl.NewAttribute(name, code, comments)])
    mentions = module.references_to("data", *block.labels)
    edits = [*hcl.replace(block, str(new)), *(x for m in mentions for x in _read(m, name, block))]
    caveats = [*rendering.caveats, _secret_caveat(module, block, mentions)]
    fix = Fix.of(edits, *caveats, bare_name_caveat(module, block.document))
    return fix._replace(claims=frozenset({f"local.{name}", *_templates_around(block, mentions)}))


def _secret_caveat(module: Module, block: hcl.Block, mentions: list[Mention]) -> str | None:
    """The data source dropped the mark that a provider puts on a secret. A local keeps it."""

    def behind(code: hcl.Expression) -> Iterator[hcl.Expression]:
        names = (x.names[1] for x in hcl.references(code) if x.root == "local" and x.names[1:])
        return (module.locals[name].value for name in names if name in module.locals)

    uses = (x.block for x in uses_from(module, [mention.argument for mention in mentions]))
    output = next((x for x in uses if x.type == "output" and not x.value("sensitive")), None)
    given, plain = block.value("vars"), catalogue.general().never_secret
    for code in reachable([given], behind) if given and output else ():
        for each in (x for x in hcl.references(code) if module.target(x)):
            if not any(fnmatchcase(each.steps[-1].name or "", name) for name in plain):
                return f"If `{each.text}` is sensitive, the result now is, which an output refuses."
    return None


def _templates_around(block: hcl.Block, mentions: list[Mention]) -> Iterator[str]:
    """One template may read another, and each is rewritten whole."""
    yield address(block)
    yield from (
        ".".join(x.names[:3]) for x in hcl.references(block) if x.names[1:2] == block.labels[:1]
    )


def _read(mention: Mention, name: str, block: hcl.Block) -> list[Edit]:
    reference = mention.reference
    steps = reference.steps[2:]
    at = next((n for n, step in enumerate(steps) if step.name), len(steps))
    if not steps and (edits := _looped_over(mention, name)):
        return edits
    if at == len(steps) or steps[at].name != "rendered" or at > 1:
        raise Declined(f"{place(reference)} uses more of {address(block)} than its `rendered`.")
    key, is_counted = steps[0].key if at else None, "count" in block.attributes
    index = f"[{key.text}]" if key else ""
    code = f"[local.{name}]" if at and not key and not is_counted else f"local.{name}{index}"
    return [Edit(reference.document.path, reference.start, steps[at].end, code)]


def _looped_over(mention: Mention, name: str) -> list[Edit]:
    """In a loop that takes nothing of each but its `rendered`."""
    reference = mention.reference
    loop = parents_in(mention.argument).get(reference)
    if not isinstance(loop, hcl.ForExpr) or loop.collection is not reference:
        return []
    item = loop.variables[-1]
    inside = (x for part in loop.children if part is not reference for x in hcl.references(part))
    uses = [each for each in inside if each.root == item]
    if any(each.text != f"{item}.rendered" for each in uses):
        return []
    return [
        *hcl.replace(reference, f"local.{name}"),
        *(e for x in uses for e in hcl.replace(x, item)),
    ]


class _Rendering:
    def __init__(self, module: Module, block: hcl.Block, template: hcl.Expression, spare: str):
        self.caveats: list[str | None] = []
        self.locals: list[hcl.NewAttribute] = []
        self._spare = spare  # a name for a local that holds the template
        self._module, self._block, self._template = module, block, template
        self._names = scope_in(module, block).names

    def repeated(self) -> str:
        taken = names_in([self._block])
        match repetition(self._module, self._block):
            case "count", code if (switch := is_switch(code)) is not None:
                return choose(switch, f"[{self._code({'count': {'index': '0'}})}]", "[]")
            case "count", code:
                index = unused("index", taken)
                each = self._code({"count": {"index": index}})
                return f"[\nfor {index} in range({bare(code)}) : {each}\n]"
            case "for_each", code:
                key, value = unused("key", taken), unused("value", taken)
                each = self._code({"each": {"key": key, "value": value}})
                over = keyword("in", branch(bare(code)))
                return f"{{\nfor {key}, {value} {over} : {key} => {each}\n}}"
        return self._code({})

    def _code(self, renames: Renames) -> str:
        code = self._template.unwrapped
        if isinstance(code, hcl.Call) and code.name == "file" and len(code.arguments) == 1:
            path = code.arguments[0]
            variables = self._variables(self._parsed(self._text_at(path)), renames)
            return f"templatefile({renamed(path, renames)}, {variables})"
        if code.string is not None and (filled := self._filled_in(code, renames)):
            return filled
        engine = versions(self._module, "terraform")
        if not engine.admits("1.9"):
            raise Declined("Its template is no file, and `templatestring` needs Terraform 1.9.")
        reference = renamed(code, renames)
        if not isinstance(code, hcl.Traversal):  # which is all that the function takes
            if not roots(code.text).isdisjoint({"count", "each"}):
                raise Declined("Each instance has a template of its own. Move them into files.")
            self.locals.append(hcl.NewAttribute(self._spare, self._template.text))
            reference = f"local.{self._spare}"
        self.caveats.append(engine.caveat("1.9"))
        variables = self._variables(self._parsed(self._module.resolve(code).string), renames)
        return f"templatestring({reference}, {variables})"

    def _filled_in(self, template: hcl.Expression, renames: Renames) -> str | None:
        """A template that is written out here, if it only prints its variables."""
        text, given = template.text, read(self._variables(read('""'), renames))
        for key, value in given.items if isinstance(given, hcl.ObjectExpr) else ():
            if "\n" not in value.text and "$${" not in value.text:
                is_word = (value.string or "").replace("-", "").replace(".", "").isalnum()
                filling = value.string if is_word else f"${{{value.text}}}"
                text = text.replace(f"$${{{key.string}}}", filling or "")
        # A string of one interpolation alone would keep the type of its value.
        is_text = read(text).unwrapped is read(text)
        return None if "$${" in text or "%%{" in text else text if is_text else f"tostring({text})"

    def _variables(self, template: hcl.Expression | None, renames: Renames) -> str:
        """The provider made each one text, which shows where a template does more than print."""
        given = self._block.value("vars")
        if given is None:
            return "{}"
        term = Term(given, self._module, self._names)
        if secret := sensitive_input(term.value):
            self.caveats.append(f"`{secret}` makes the result sensitive, which an output refuses.")
        computed = None if template is None else _computed_with(template)
        if not isinstance(given, hcl.ObjectExpr):
            code = renamed(given, renames)
            return code if computed == set() else f"{{ for k, v in {code} : k => tostring(v) }}"
        edits = []
        for key, value in given.items:
            code = renamed(value, renames)
            if shows_null(term.at(value)):
                code = f'{branch(code)} == null ? "" : {branch(code)}'
            elif (computed is None or key.string in computed) and not _is_text(term.at(value)):
                is_literal = isinstance(value, hcl.Literal) and "." not in code
                code = hcl.quote(code) if is_literal else f"tostring({bare(read(code))})"
            edits += hcl.replace(value, code)
        return given.text_with(edits)

    def _text_at(self, path: hcl.Expression) -> str | None:
        module = self._module
        inside = module.memo(Undecided).evaluate(path, {"path": {"module": "."}})
        if not isinstance(inside, str) or inside.startswith("/"):
            return None
        with suppress(FileError):
            source = module.project.find(local_folder(module.folder, inside))
            return source.text if source else None
        return None

    @staticmethod
    def _parsed(text: str | None) -> hcl.Expression | None:
        with suppress(hcl.ParseError):
            return None if text is None else as_expression(text)
        return None


def _computed_with(template: hcl.Expression) -> set[str]:
    """The variables that a template uses in any other way than `${name}`."""
    printed = {x for part in template.walk() for x in getattr(part, "parts", ())}
    return {x.root for x in hcl.references(template) if x not in printed or x.steps}


def _is_text(term: Term) -> bool:
    def is_text(value: Value) -> bool:
        if declared := declared_type(value):
            return declared.text == "string"
        return isinstance(value, str) or getattr(value, "operation", None) in _GIVE_TEXT

    return is_text(term.value) or all(map(is_text, outcomes(term.value)))
