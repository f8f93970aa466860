"""The versions of a provider's package that a program may run with."""

import posixpath
from collections.abc import Iterator
from functools import reduce

from codemods.engine.project import Project
from codemods.engine.versions import Versions
from codemods.errors import FileError
from codemods.python.folders import PROJECT_FILES, Folders, upward
from codemods.python.requirements import canonical, required_versions

_LOCKS = ("uv.lock", "poetry.lock")
_ENVIRONMENTS = (".venv", "venv")


def declared_versions(project: Project, folder: str, name: str) -> Versions | None:
    """What the nearest lock or environment holds, else what the nearest requirements admit."""
    required = None
    for above in upward(folder):
        is_nearer = required is not None
        required = required or required_versions(project, above, name)
        exact = _locked(project, above, name) or _installed(project, above, name)
        if exact is None:
            continue
        if required is None or exact.both(required).spans:
            return exact
        # Further up it is another project's. Beside the requirements, one of the two is stale.
        return required if is_nearer else required.either(exact)
    return required


def _locked(project: Project, folder: str, name: str) -> Versions | None:
    for path in (posixpath.join(folder, lock) for lock in _LOCKS):
        packages = project.memo(Folders).toml(path).get("package")
        found = [
            _exactly(name, str(package["version"]), path)
            for package in (packages if isinstance(packages, list) else [])
            if isinstance(package, dict)
            and canonical(str(package.get("name"))) == name
            and "version" in package
        ]
        if found:
            return reduce(Versions.either, found)
    return None


def _installed(project: Project, folder: str, name: str) -> Versions | None:
    root = project.settings.root
    stem = name.replace("-", "_")
    for environment in _environments(project, folder):
        for packages in ("lib/*/site-packages", "Lib/site-packages"):
            for record in sorted((root / environment).glob(f"{packages}/{stem}-*.dist-info")):
                return _exactly(name, record.stem.removeprefix(f"{stem}-"), environment)
    return None


def _environments(project: Project, folder: str) -> Iterator[str]:
    for name in PROJECT_FILES:
        source = project.find(posixpath.join(folder, name))
        if source and "virtualenv" in source.text:
            import yaml

            try:
                options = yaml.safe_load(source.text)["runtime"]["options"]
                yield posixpath.normpath(posixpath.join(folder, options["virtualenv"]))
            except yaml.MarkedYAMLError as error:
                line = error.problem_mark.line + 1 if error.problem_mark else None
                raise FileError(source.path, line, f"invalid YAML: {error.problem}") from None
            except (KeyError, TypeError):
                pass
    yield from (posixpath.join(folder, name) for name in _ENVIRONMENTS)


def _exactly(name: str, version: str, path: str) -> Versions:
    try:
        return Versions.exactly(name, version, f"{version} in {path}")
    except ValueError as error:
        raise FileError(path, None, f"{name}: {error}") from None
