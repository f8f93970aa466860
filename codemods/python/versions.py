"""The range of a package that a folder's requirements.txt and pyproject.toml admit."""

import json
import posixpath
import re
from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any

from codemods.engine.project import Project
from codemods.engine.tree import PROJECT_FILES, upward
from codemods.engine.versions import END, OLDEST, Versions, segments, spans_of
from codemods.errors import FileError
from codemods.gathering import table
from codemods.python.folders import Folders

_LOCKS = ("uv.lock", "poetry.lock")
_ENVIRONMENTS = (".venv", "venv")
_REQUIREMENT = re.compile(r"\s*([\w.-]+)\s*(?:\[[^\]]*\])?([^;]*)")
_INCLUDE = re.compile(r"\s*(?:-[rc]|--requirement|--constraint)[\s=]*(\S+)")
_COMPARISON = re.compile(r"\s*(\^|~=?|[<>]=?|!=|={0,3})\s*([^\s,()]+)")
_COMMENT = re.compile(r"(?:^|\s)#.*")


def declared_versions(project: Project, folder: str, name: str) -> Versions | None:
    """What the nearest lock or environment holds, else what the nearest requirements admit."""
    return _nearest(
        project, folder, name, lambda x: _locked(project, x, name) or _installed(project, x, name)
    )


def pinned_versions(project: Project, folder: str, name: str) -> Versions | None:
    """Likewise, by the project's files alone, whatever is installed."""
    return _nearest(project, folder, name, lambda above: _locked(project, above, name))


def _nearest(
    project: Project, folder: str, name: str, exact_in: Callable[[str], Versions | None]
) -> Versions | None:
    required = None
    for above in upward(folder):
        is_nearer = required is not None
        required = required or required_versions(project, above, name)
        exact = exact_in(above)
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
        path = posixpath.join(folder, name)
        if "virtualenv" in (text := _text(project, path)):
            import yaml

            try:
                options = yaml.safe_load(text)["runtime"]["options"]
                yield posixpath.normpath(posixpath.join(folder, options["virtualenv"]))
            except yaml.MarkedYAMLError as error:
                line = error.problem_mark.line + 1 if error.problem_mark else None
                raise FileError(path, line, f"invalid YAML: {error.problem}") from None
            except (KeyError, TypeError):
                pass
    yield from (posixpath.join(folder, name) for name in _ENVIRONMENTS)


def _text(project: Project, path: str) -> str:
    """pip and YAML take UTF-16 and UTF-32 too. Other encodings differ in comments, not in names."""
    data = project.tree.read(project.tree.resolve(path)) or b""
    return data.decode(json.detect_encoding(data), "replace")


def _exactly(name: str, version: str, path: str) -> Versions:
    try:
        return Versions.exactly(name, version, f"{version} in {path}")
    except ValueError as error:
        raise FileError(path, None, f"{name}: {error}") from None


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def required_versions(project: Project, folder: str, name: str) -> Versions | None:
    path = posixpath.join(folder, "pyproject.toml")
    lines = requirement_lines(project, posixpath.join(folder, "requirements.txt"), set())
    lines += [(path, None, line) for line in dependencies(project.memo(Folders).toml(path))]
    always: list[Versions] = []
    alternatives = list(_poetry(project.memo(Folders).toml(path), path, name))
    for where, number, line in lines:
        if versions := parsed(name, constraint_in(line, name), where, number):
            # With an environment marker, a line holds on some machines only.
            (alternatives if ";" in line else always).append(versions)
    if alternatives:
        always.append(reduce(Versions.either, alternatives))
    if not always:
        return None
    agreed = reduce(Versions.both, always)
    return agreed if agreed.spans else reduce(Versions.either, always)


def constraint_in(line: str, name: str) -> str:
    """Empty unless the requirement is on this package, by its version."""
    match = _REQUIREMENT.match(line)
    if not match or canonical(match[1]) != name or "@" in match[2]:
        return ""
    return match[2].partition(" --")[0].strip(" \t\\")


def requirement_lines(
    project: Project, path: str, seen: set[str]
) -> list[tuple[str, int | None, str]]:
    text = "" if path in seen else _text(project, path)
    seen.add(path)
    lines: list[tuple[str, int | None, str]] = []
    for number, line in enumerate(text.splitlines(), 1):
        if include := _INCLUDE.match(line):
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), include[1]))
            lines += requirement_lines(project, target, seen)
        else:
            lines.append((path, number, _COMMENT.sub("", line)))
    return lines


def dependencies(config: dict[str, Any]) -> Iterator[str]:
    for listed in (
        table(config, "project").get("dependencies"),
        *table(config, "project", "optional-dependencies").values(),
        *table(config, "dependency-groups").values(),
    ):
        if isinstance(listed, list):
            yield from (each for each in listed if isinstance(each, str))


def _poetry(config: dict[str, Any], path: str, name: str) -> Iterator[Versions]:
    options = (x.strip() for _, text in poetry_constraints(config, name) for x in text.split("|"))
    return filter(None, (parsed(name, option, path, None) for option in options))


def poetry_constraints(config: dict[str, Any], name: str) -> Iterator[tuple[str, str]]:
    """Each with its key, as that is spelled."""
    poetry = table(config, "tool", "poetry")
    groups = [poetry, *table(poetry, "group").values()]
    for listed in (*(table(g, "dependencies") for g in groups), table(poetry, "dev-dependencies")):
        for key, given in listed.items():
            for each in (given if isinstance(given, list) else [given]) * (canonical(key) == name):
                yield key, str(each.get("version", "") if isinstance(each, dict) else each)


def parsed(name: str, constraint: str, path: str, line: int | None) -> Versions | None:
    if constraint in ("", "*"):
        return None
    origin = f'"{constraint}" in {path}'
    versions = Versions(name, ((OLDEST, END),), origin)
    try:
        for operator, text in _COMPARISON.findall(constraint):
            for comparison in _plain(operator, text):
                versions = versions.both(Versions(name, spans_of(*comparison), origin))
    except ValueError as error:
        raise FileError(path, line, f"{name}: {error}") from None
    if not versions.spans:
        raise FileError(path, line, f'no version of {name} satisfies "{constraint}"')
    return versions


def _plain(operator: str, text: str) -> list[tuple[str, str]]:
    """Poetry's `^6.1` and `~6.1` as pip would write them."""
    if operator not in ("^", "~"):
        return [(operator, text)]
    parts = segments(text.removesuffix(".*"))
    fixed = parts[: 1 if operator == "^" and parts[0] else 2]
    return [(">=", text), ("==", ".".join(map(str, fixed)) + ".*")]
