"""The change that each checker is given."""

from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from codemods.engine.outcome import Outcome
from codemods.engine.project import Project
from codemods.errors import StackmendError
from codemods.git.base import BaseCommit
from codemods.pulumi.stacks import as_text
from codemods.verify.affected import Affected
from codemods.verify.copies import Copies, is_copied
from codemods.verify.options import VerifyOptions
from codemods.verify.values import Values


class Change(ExitStack):
    """From the base to the working tree with a patch. Leaving it removes the copies."""

    def __init__(self, base: BaseCommit | None, outcome: Outcome, options: VerifyOptions) -> None:
        super().__init__()
        self.outcome = outcome
        self.options = options
        self.values = Values.read(options.values) if options.values else Values()
        self.root = outcome.root
        self.original = options.original or outcome.root
        self.paths = frozenset(p for p in (base.changed if base else ()) if is_copied(self.root, p))
        self.recorded_files: set[str] = set()  # those that a program of the new side has run
        self._base = base
        self._fixes = {change.path: change.after for change in outcome.changes}
        before = Project(base.tree if base else outcome.project.tree, outcome.settings)
        self.callback(before.tree.close)
        before.environment = {str(name): as_text(x) for name, x in self.values.env.items()}
        if base:
            outcome.project.base, outcome.project.renamed = before, lambda: base.renamed
        after = outcome.project
        self.project = after.with_environment(before.environment) if before.environment else after
        self.affected = Affected(before, outcome.selection, {*self.paths, *self._fixes})

    @cached_property
    def copies(self) -> Copies:
        scratch = self.enter_context(TemporaryDirectory(prefix="stackmend-"))
        copies = Copies(self.original, Path(scratch).resolve())
        try:
            copies.fill(self.root, self._fixes)
            if self._base:
                copies.rewind(self._base, self.paths)
        except OSError as error:
            raise StackmendError(f"can't copy the project to {scratch}: {error}") from error
        return copies
