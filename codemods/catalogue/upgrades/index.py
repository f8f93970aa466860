"""The rows by type: the user's first, then ours, then the notices. Each file is read once."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from codemods.catalogue.loading import load_rows
from codemods.catalogue.upgrades import notices
from codemods.catalogue.upgrades.bridging import in_sdk, sdk_of
from codemods.catalogue.upgrades.changes import Change
from codemods.catalogue.upgrades.cures import is_about_absence
from codemods.engine.project import Project
from codemods.engine.tree import YAML
from codemods.errors import FileError, StackmendError
from codemods.gathering import grouped

FOLDER = Path(__file__).parent
PROVIDERS = ("aws", "google", "helm", "template", "pulumi-aws", "pulumi-gcp")
_BRIDGED = {"pulumi-aws": "aws", "pulumi-gcp": "google"}

Named = tuple[str, Change]


@cache
def built_in(provider: str) -> dict[str, Change]:
    return load_rows(FOLDER / f"{provider}.yaml", Change) if provider in PROVIDERS else {}


def all_built_in() -> dict[str, Change]:
    return {name: row for provider in PROVIDERS for name, row in built_in(provider).items()}


def built_in_row(name: str) -> Change | None:
    """A notice's row is named after its type and its path."""
    kinds = ((x, kind) for x in PROVIDERS for kind in notices.listing(x).types if kind in name)
    listed = (pair for provider, kind in kinds for pair in notices.as_rows(provider, kind))
    return all_built_in().get(name) or dict(listed).get(name)


def users_rows(paths: Sequence[Path]) -> dict[str, Change]:
    """Raises FileError."""
    rows: dict[str, Change] = {}
    for file in (file for path in paths for file in _files(path)):
        for name, row in load_rows(file, Change).items():
            if rows.setdefault(name, row) != row:
                raise FileError(str(file), None, f"another file has a row named `{name}`")
    return rows


def _files(path: Path) -> list[Path]:
    found = sorted(x for x in path.rglob("*") if x.suffix in YAML) if path.is_dir() else [path]
    if not found:
        raise FileError(str(path), None, "there is no .yaml file in this folder")
    return found


class Index:
    """Get it with `project.memo(Index)`."""

    def __init__(self, project: Project) -> None:
        self.own = users_rows(project.settings.catalogue)
        own = (x for row in self.own.values() if row.type for x in (row.dependency, sdk_of(row)))
        known = list(dict.fromkeys([*PROVIDERS, *filter(None, own)]))
        self.sdks = [name for name in known if name.startswith("pulumi-")]
        self.providers = [name for name in known if name not in self.sdks]
        if unknown := [name for name in project.settings.upgrade if name not in known]:
            raise StackmendError(f"--upgrade: no row is about {unknown[0]!r}")
        self._by_type: dict[str, dict[str, list[Named]]] = {}
        self._rows: dict[tuple[str, str], list[Named]] = {}
        self._paths: dict[tuple[str, str], dict[str, list[int]]] = {}

    def written(self, provider: str) -> Iterator[Named]:
        """A user's row takes the place of ours that has its name."""
        ours = built_in(provider) | built_in(_BRIDGED.get(provider, ""))
        for name, row in (*self.own.items(), *(x for x in ours.items() if x[0] not in self.own)):
            if row.dependency == provider:
                yield name, row
            elif sdk_of(row) == provider:
                yield from ((name, each) for each in in_sdk(row))

    def types(self, provider: str) -> dict[str, list[Named]]:
        """All that have a row or a notice, each with its rows."""
        if provider not in self._by_type:
            rows = grouped((kind, x) for x in self.written(provider) for kind in x[1].types)
            self._by_type[provider] = {x: [] for x in notices.listing(provider).types} | rows
        return self._by_type[provider]

    def paths(self, provider: str, kind: str) -> dict[str, list[int]]:
        """What a type's rows are about, with their places. Any block may concern those of ""."""
        if (provider, kind) not in self._paths:
            self._paths[provider, kind] = grouped(
                ("" if row.is_for_any_version or is_about_absence(cure) else path or "", place)
                for place, (_, row) in enumerate(self.rows(provider, kind))
                for cure, path in row.steps
            )
        return self._paths[provider, kind]

    def rows(self, provider: str, kind: str) -> list[Named]:
        if (provider, kind) not in self._rows:
            listed = notices.as_rows(provider, kind)
            self._rows[provider, kind] = [*self.types(provider).get(kind, ()), *listed]
        return self._rows[provider, kind]
