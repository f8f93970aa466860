"""What to run and where: flags laid over the config file."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from codemods.engine.config import (
    OUTPUT_FORMATS,
    SEVERITIES,
    VERSION_KEYS,
    find_config,
    named_versions,
    words,
)
from codemods.engine.registry import check_selectors
from codemods.errors import StackmendError


class Settings(NamedTuple):
    root: Path
    paths: tuple[str, ...] = ("",)  # posix, from the root, which is ""
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    unsafe_fixes: bool = False
    exclude: tuple[str, ...] = ()  # as in a .gitignore at the root
    assume_version: Mapping[str, str] = MappingProxyType({})
    base: str | None = None
    base_is_implied: bool = False  # the bot chose it, not the user
    new_only: bool = False
    import_blocks: bool = False
    output_format: str = "text"
    allow_delete: tuple[str, ...] = ()
    fail_on: str = "warning"
    whole_change: bool = False  # also report what is new since the base outside `paths`
    shortcuts: bool = True  # tests turn off what is only there for speed, and expect the same
    upgrade: Mapping[str, str] = MappingProxyType({})
    catalogue: tuple[Path, ...] = ()  # files and folders of the user's own rows


def load_settings(paths: Sequence[str | Path] | None = None, **flags: Any) -> Settings:
    """Flags have the settings' names; None leaves the config's value. Raises StackmendError."""
    targets = [_existing(Path(path)) for path in paths or ["."]]
    folders = [target if target.is_dir() else target.parent for target in targets]
    root = _common(map(_project_root, folders))
    config_folder, config = find_config(_common(folders))

    select, ignore, exclude = (flags.get(name) or () for name in ("select", "ignore", "exclude"))
    selected, ignored = words(select), words(ignore)
    check_selectors(selected + ignored)
    if select and not selected:
        raise StackmendError("--select names no rule")
    for flag, choices in (("output-format", OUTPUT_FORMATS), ("fail-on", SEVERITIES)):
        if flags.get(flag.replace("-", "_")) not in (None, *choices):
            raise StackmendError(f"--{flag}: expected one of {', '.join(choices)}")
    if isinstance(allowed := flags.get("allow_delete") or (), str):
        allowed = (allowed,)  # taken letter by letter, its `*` would allow everything
    has_own_rows = flags.get("catalogue") or config.get("catalogue")
    for flag, names in VERSION_KEYS.items():
        key = flag.replace("-", "_")
        known = None if has_own_rows else names  # they may be about any provider
        try:
            flags[key] = config.get(key, {}) | named_versions(known, flags.get(key) or [])
        except ValueError as error:
            raise StackmendError(f"--{flag}: {error}") from None
    if isinstance(rows := flags.get("catalogue") or (), str | Path):
        rows = (rows,)
    rows = (*(config_folder / path for path in config.get("catalogue", ())), *map(Path, rows))
    still_ignored = [word for word in config.get("ignore", ()) if word not in selected]
    flags |= {
        "select": selected or None,
        "ignore": (*still_ignored, *ignored),
        "exclude": (
            *_from_root(config.get("exclude", ()), config_folder, root),
            *dict.fromkeys([*exclude, *_from_root(exclude, Path.cwd(), root)]),
        ),
        "catalogue": tuple(dict.fromkeys(map(_existing, rows))),
        "allow_delete": (*config.get("allow_delete", ()), *allowed),
    }
    given = {name: value for name, value in flags.items() if value is not None}
    # A hook that is given no file must not report all that is old.
    targets = targets if paths or not flags.get("whole_change") else []
    relative = ("/".join(target.relative_to(root).parts) for target in targets)
    settings = Settings(root, tuple(dict.fromkeys(relative)), **{**config, **given})
    _require_upgrade_rules(settings)
    return settings


def _require_upgrade_rules(settings: Settings) -> None:
    """Other rules would judge their fixes against a version that nothing moves to."""
    for name in settings.upgrade:
        rule = "pulumi-upgrade" if name.startswith("pulumi-") else "tf-upgrade"
        if not rule.startswith(settings.select or "") or rule.startswith(settings.ignore):
            raise StackmendError(f"--upgrade {name} needs the rule {rule}, which is not selected")


def _existing(path: Path) -> Path:
    if not os.path.lexists(path):
        raise StackmendError(f"{path}: no such file or folder")
    # A linked file belongs to the module that the link is in.
    return path.resolve() if os.path.isdir(path) else path.parent.resolve() / path.name


def _project_root(folder: Path) -> Path:
    return next((above for above in (folder, *folder.parents) if (above / ".git").exists()), folder)


def _common(folders: Iterable[Path]) -> Path:
    return Path(os.path.commonpath(list(folders)))


def _from_root(globs: Iterable[str], folder: Path, root: Path) -> list[str]:
    """A glob with a slash inside is relative to where it was written."""
    return [
        "/" + Path(os.path.relpath(folder / _unanchored(glob, root), root)).as_posix()
        if "/" in glob.rstrip("/") and not glob.startswith(("**/", "!"))
        else glob
        for glob in globs
    ]


def _unanchored(glob: str, root: Path) -> str:
    return glob if Path(glob).is_relative_to(root) else glob.lstrip("/")
