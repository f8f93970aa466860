"""The cure that gives a class or a function its new name, along with the types that go with it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from codemods.catalogue.upgrades import cures
from codemods.catalogue.upgrades.changes import Change
from codemods.catalogue.upgrades.notices import nested_object
from codemods.engine.findings import Declined, Fix
from codemods.engine.project import Project
from codemods.pulumi.dialect import Dialect
from codemods.pulumi.editing import Editor
from codemods.pulumi.expressions import Expression
from codemods.pulumi.new_code import Verbatim
from codemods.pulumi.program import Program
from codemods.pulumi.resources import Lookup, listed_in
from codemods.pulumi.spelling import as_class
from codemods.pulumi.tokens import token
from codemods.pulumi.upgrading.sites import package_of

_WORD = re.compile(r"\w+")


class Family:
    """A class or function under its old name, with the types that go with it."""

    def __init__(self, change: Change, kind: str, dialect: Dialect) -> None:
        cure = next((each for each, _ in change.steps if isinstance(each, cures.Retype)), None)
        self._package, self._kind, self._dialect = package_of(change.dependency), kind, dialect
        self._to = {} if cure is None else cure.to if isinstance(cure.to, dict) else {kind: cure.to}
        # Where some arguments stand in the way, the nested types have other shapes too.
        self._obstacles = [path for _, path in change.steps if path]
        self.keeps_its_shape = len(list(change.steps)) == 1

    @property
    def words(self) -> tuple[str, ...]:
        name = paths_of(self._kind, self._dialect)[0].rpartition(".")[2]
        return tuple(dict.fromkeys([name, as_class(name)]))

    def members(self, names: Iterable[Expression]) -> Iterator[Expression]:
        paths = (*paths_of(self._kind, self._dialect), f"{self._kind}_output")
        own = {f"{self._package}.{each}" for each in paths}
        return (x for x in names if x.sdk_name in own or self.successor(x))

    def successor(self, name: Expression) -> str | None:
        old, new = name.sdk_name.removeprefix(f"{self._package}."), self._to.get(self._kind)
        path = new and self._renamed(old, new)
        return path and f"{self._package}.{path}"

    def _renamed(self, old: str, new: str) -> str | None:
        dialect = self._dialect
        if nested_object(self._kind):
            pairs = zip(paths_of(self._kind, dialect), paths_of(new, dialect), strict=False)
            return dict(pairs).get(old)
        # A row names a type only where a nested one in the same module has the obvious name.
        named = self._to if "" in dialect.nested_homes else {}
        for was, now in ((self._kind, new), (_as_class(self._kind), _as_class(new))):
            if old.startswith(was) and old.removeprefix(was) in dialect.own_types:
                return named.get(old, now + old.removeprefix(was))
            for home in dialect.nested_homes if self.keeps_its_shape else ():
                ending = old.removeprefix(home + was)
                if old.startswith(home + was) and ending.endswith(dialect.nested_types):
                    return named.get(old, home + now + ending)
        return None

    def fix(self, program: Program, names: Sequence[Expression], call: Lookup | None = None) -> Fix:
        editor = program.editor()
        aliased = list(self._keep_aliases(editor, call)) if call else []
        for name in names:
            editor.rename_sdk_name(name, self.successor(name) or name.sdk_name)
        is_derived = any(name.is_base_class for name in names)
        derived = "A class is built on it. Check what that passes on." if is_derived else None
        misfits = self._misfits(program, names) if self._dialect.checks_types and not call else ()
        token_caveat = self._token_caveat(program.project)
        return Fix.of(editor.edits(), token_caveat, derived, *aliased, next(iter(misfits), None))

    def _misfits(self, program: Program, names: Sequence[Expression]) -> Iterator[str]:
        """What a compiler may refuse. A type's values, and what `get` gives, aren't followed."""
        for name in names:
            if variable := name.narrowed_variable:
                yield f"`{variable}` would take the new constant's narrower type. Declare its type."
        if not self._obstacles:
            return
        keys = {self._dialect.name(each) for each in self._obstacles}
        differs = "{}:{} names `{}`, which differs in the new type.".format
        for path in dict.fromkeys(name.path for name in names):
            for number, line in enumerate(program.project.source(path).text.split("\n"), 1):
                yield from (differs(path, number, x) for x in _WORD.findall(line) if x in keys)
        for key in self._obstacles:
            reads = program.untraced_reads((key,))
            yield from (differs(x.path, x.line, self._dialect.name(key)) for x in reads)

    def _keep_aliases(self, editor: Editor, call: Lookup) -> Iterator[str]:
        """An alias with no type means the class's own, and the SDK's alias has no old name."""
        if not (old := _token(call.type)):
            return
        for alias in listed_in(call.options, "aliases"):
            is_object = alias.sdk_name == "pulumi.Alias"
            is_urn = alias.text or alias.sdk_name == "pulumi.create_urn"
            if alias.is_null or is_urn or (is_object and "type" in alias.urn_parts):
                continue
            is_own = all(call.call.contains(x) or x.has_one_user for x, *_ in alias.objects)
            if is_object and is_own and call.call.contains(alias):
                with suppress(Declined):  # it is written elsewhere, and may serve others
                    editor.give_alias_type(alias, old)
                    continue
            yield f"Its alias `{alias.excerpt}` must name the old type, `{old}`. Check that."

    def _token_caveat(self, project: Project) -> str | None:
        """A transformation or a policy picks resources by their type, as text."""
        old, new = (_token(f"{self._package}.{x}") for x in (self._kind, self._to[self._kind]))
        files = project.memo(_with_tokens).items() if old and new else ()
        for path, data in (x for x in files if x[0].endswith(self._dialect.endings)):
            lines = [line for line in data.splitlines() if b"lias" not in line]
            has_old, has_new = (any(_quotes(x, each) for x in lines) for each in (old, new))
            if has_old and not has_new:
                return f"{path} names the type `{old}`, which becomes `{new}`. Add that there."
        return None


def made_plain(program: Program, names: Sequence[Expression], cure: cures.Cast) -> Fix:
    """Writes the language's own type for each of the names. Raises Declined."""
    editor, plain = program.editor(), program.dialect.plain_types[cure.to]
    for name in names:
        editor.replace(name, Verbatim(plain))
    return Fix.of(editor.edits())


def paths_of(kind: str, dialect: Dialect) -> list[str]:
    """Of a row's type in the SDK. That of a nested object may have several."""
    if (name := nested_object(kind)) is None:
        return [kind]
    return [home + name + dialect.nested_types[0] for home in dialect.nested_homes]


def _quotes(line: bytes, text: str | None) -> bool:
    return any(f"{text}{quote}".encode() in line for quote in "\"'`")


def _with_tokens(project: Project) -> dict[str, bytes]:
    files = ((x, project.tree.read(x) or b"") for x in project.code_files)
    return {path: data for path, data in files if b"aws:" in data or b"gcp:" in data}


def _as_class(path: str) -> str:
    module, dot, name = path.rpartition(".")
    return module + dot + as_class(name)


def _token(path: str) -> str | None:
    """A function has none."""
    return token(path) if path == _as_class(path) else None
