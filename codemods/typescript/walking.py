"""Where a run of a Node.js program starts, and what its imports and callbacks run."""

from collections.abc import Collection, Iterator

from codemods.gathering import grouped
from codemods.tracing.walking import BaseWalker, Entries
from codemods.typescript.reading.exports import WHOLE
from codemods.typescript.reading.file import TypeScriptFile, per_file
from codemods.typescript.reading.located import Located
from codemods.typescript.reading.syntax import CALLS, FUNCTIONS, Node, is_too_large
from codemods.typescript.sources import Sources
from codemods.typescript.tracing import made_up
from codemods.typescript.tracing.frames import Traced
from codemods.typescript.tracing.gates import callback_of, function_around, is_callback
from codemods.typescript.tracing.tracer import Tracer

_AS_A_TYPE = ("type_query", "nested_type_identifier", "implements_clause", "type_annotation")


def entries_of(program: Sources, edited: Collection[str]) -> Entries:
    """A library's are the files in which an edit may tell."""
    own = [
        path
        for path, source in program.sources.items()
        if not (is_too_large(source) or program.is_test(path))
    ]
    chosen = tuple(path for path in own if path in edited)
    if program.is_library:
        return Entries(chosen)
    return Entries((program.entry,), chosen) if program.entry else Entries(tuple(own))


class Walker(BaseWalker[Traced]):
    _tracer: Tracer

    def module(self, path: str, cause: Traced | None = None) -> Iterator[Traced]:
        yield from super().module(path, cause)
        program = self._files.program
        if cause is None and isinstance(program, Sources) and path == program.entry:
            for run in filter(None, map(self._main, self._files.parsed([path]))):
                yield from self.calls(run)

    def _main(self, file: TypeScriptFile) -> Traced | None:
        """Pulumi calls a function that the entry exports as all that it has, or as its default."""
        tracer, named = self._tracer, file.exports.named
        for binding in (named.get(WHOLE) or named.get("default") or [])[:1]:
            top = tracer.module(file).trace(Located(file, file.module))
            function = tracer.resolve(top.at(binding.source or binding.node))
            if function.kind in FUNCTIONS and function.node not in self.entered:
                end = made_up.undefined(top)
                end.node.start = end.node.end = top.end - 1
                return tracer.started(function, end, None, {})
        return None

    def _steps(self, function: Traced) -> Iterator[Traced]:
        return map(function.at, _steps_by_function(function.file).get(function.node, ()))

    def _imported(self, step: Traced) -> list[str] | None:
        called = step.called
        if called and called.kind != "import" and called.qualified_name != "require":
            return None
        if self._files.program.is_library or not _is_run(step):
            return []
        file, sources = step.file, step.members or step.within("string")[:1]
        specifier = self._tracer.text(sources[0]) if sources else ""
        paths = (
            file.program.folders.imported(file.path)
            if specifier is None
            else [file.module_path(specifier)]
        )
        return [each for each in paths if each and not each.endswith(".json")]

    def _runs_for(self, call: Traced) -> list[Traced | None]:
        tracer = self._tracer
        if call.kind == "new_expression":
            return [tracer.enter(call), *(tracer.field_runs(call) or ())]
        if run := tracer.enter(call):
            return [run]
        given = callback_of(call)
        return [*(tracer.callback_runs(call) or ())] if given and not is_callback(given) else []


def _is_run(statement: Located) -> bool:
    """The compiler leaves out an import of which no value is used."""
    if statement.called or not statement.file.is_typed:
        return True
    if "type" in statement.node.tokens:
        return False
    bound = statement.binds
    if not bound or statement.file.program.folders.keeps_imports(statement.file.path):
        return True
    uses = (statement.at(x) for each in bound for x in statement.file.scopes.uses(each.binding))
    return any(x.kind != "type_identifier" and not x.enclosing(*_AS_A_TYPE) for x in uses)


@per_file
def _steps_by_function(file: TypeScriptFile) -> dict[Node, list[Node]]:
    """Imports are hoisted, and a call runs after its arguments."""
    statements = file.nodes("import_statement", "export_statement")
    imports = [x for x in statements if x.kind == "import_statement" or x.get("source")]
    steps = [*imports, *sorted(file.nodes(*CALLS), key=lambda each: each.end)]
    return grouped((function_around(Located(file, each)).node, each) for each in steps)
