"""The cure that gives a class or a function its new name, along with the types that go with it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from codemods.catalogue.upgrades import cures
from codemods.catalogue.upgrades.changes import Change
from codemods.engine.findings import Declined, Fix
from codemods.engine.project import Project
from codemods.pulumi.editing import Editor
from codemods.pulumi.expressions import Expression
from codemods.pulumi.program import Program
from codemods.pulumi.resources import Lookup, listed_in
from codemods.pulumi.spelling import as_class
from codemods.pulumi.tokens import token
from codemods.pulumi.upgrading.sites import package_of

_OWN_ENDINGS = ("", "Args", "ArgsDict", "_output")


class Family:
    """A class or function under its old name, with its `Args` and result types."""

    def __init__(self, change: Change, kind: str) -> None:
        cure = next((each for each, _ in change.steps if isinstance(each, cures.Retype)), None)
        self._package, self._kind = package_of(change.dependency), kind
        self._to = {} if cure is None else cure.to if isinstance(cure.to, dict) else {kind: cure.to}
        # Where some arguments stand in the way, the nested types have other shapes too.
        self._has_nested = len(list(change.steps)) == 1 and not kind.endswith("Args")

    @property
    def words(self) -> tuple[str, ...]:
        name = self._kind.rpartition(".")[2]
        return tuple(dict.fromkeys([name, as_class(name)]))

    def members(self, names: Iterable[Expression]) -> Iterator[Expression]:
        own = f"{self._package}.{self._kind}"
        return (x for x in names if x.sdk_name in (own, f"{own}_output") or self.successor(x))

    def successor(self, name: Expression) -> str | None:
        old, new = name.sdk_name.removeprefix(f"{self._package}."), self._to.get(self._kind)
        if new is None:
            return None
        for was, now in ((self._kind, new), (_as_class(self._kind), _as_class(new))):
            ending = old.removeprefix(was)
            is_nested = self._has_nested and ending.endswith(("Args", "ArgsDict", "Result"))
            if old.startswith(was) and (ending in _OWN_ENDINGS or is_nested):
                return f"{self._package}.{self._to.get(old, now + ending)}"
        return None

    def fix(self, program: Program, names: Sequence[Expression], call: Lookup | None = None) -> Fix:
        editor = program.editor()
        aliased = list(self._keep_aliases(editor, call)) if call else []
        for name in names:
            editor.rename_sdk_name(name, self.successor(name) or name.sdk_name)
        is_derived = any(name.is_base_class for name in names)
        derived = "A class is built on it. Check what that passes on." if is_derived else None
        return Fix.of(editor.edits(), self._token_caveat(program.project), derived, *aliased)

    def _keep_aliases(self, editor: Editor, call: Lookup) -> Iterator[str]:
        """An alias with no type means the class's own, and the SDK's alias has no old name."""
        if not (old := _token(call.type)):
            return
        for alias in listed_in(call.options, "aliases"):
            is_object = alias.sdk_name == "pulumi.Alias"
            is_urn = alias.text or alias.sdk_name == "pulumi.create_urn"
            if alias.is_null or is_urn or (is_object and "type" in alias.urn_parts):
                continue
            if is_object and call.call.contains(alias):
                with suppress(Declined):  # it is written elsewhere, and may serve others
                    editor.give_alias_type(alias, old)
                    continue
            yield f"Its alias `{alias.excerpt}` must name the old type, `{old}`. Check that."

    def _token_caveat(self, project: Project) -> str | None:
        """A transformation or a policy picks resources by their type, as text."""
        old, new = (_token(f"{self._package}.{x}") for x in (self._kind, self._to[self._kind]))
        for path, data in project.memo(_with_tokens).items() if old and new else ():
            lines = [line for line in data.splitlines() if b"lias" not in line]
            has_old, has_new = (any(_quotes(x, each) for x in lines) for each in (old, new))
            if has_old and not has_new:
                return f"{path} names the type `{old}`, which becomes `{new}`. Add that there."
        return None


def _quotes(line: bytes, text: str | None) -> bool:
    return any(f"{text}{quote}".encode() in line for quote in "\"'")


def _with_tokens(project: Project) -> dict[str, bytes]:
    files = ((x, project.tree.read(x) or b"") for x in project.code_files if x.endswith(".py"))
    return {path: data for path, data in files if b"aws:" in data or b"gcp:" in data}


def _as_class(path: str) -> str:
    module, dot, name = path.rpartition(".")
    return module + dot + as_class(name)


def _token(path: str) -> str | None:
    """A function has none."""
    return token(path) if path == _as_class(path) else None
