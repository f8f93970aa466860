"""Upgrades an old commit, and has the new provider's own schema judge the code before and after.

    python -m benchmarks.replay_upgrades CHECKOUT COMMIT aws=4.67.0:6.46.0 [helm=...] [--keep FILE]

Each provider is given with its old release and its new one. Prints what is left, to be judged.
"""

import argparse
import pickle
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import NamedTuple

import codemods
import hcl_rewrite as hcl
from benchmarks.replay_gate import clone_of
from codemods.git.command import git
from codemods.terraform.module import address, name_of
from tools.notices import history, providers

Schema = dict[history.Path, history.Field]
_RULES = ("tf-upgrade", "tf-s3-split")
_META = {"count", "for_each", "provider", "depends_on", "lifecycle", "provisioner", "connection"}
_META |= {"alias", "version"}


class Fault(NamedTuple):
    folder: str
    address: str
    path: history.Path
    is_error: bool


def schema_of(name: str, release: str) -> Schema:
    kept = Path(gettempdir(), f"stackmend-schema-{name}-{release}.pickle")
    if not kept.exists():
        with TemporaryDirectory() as scratch:
            kept.write_bytes(pickle.dumps(providers.fields_of(name, release, Path(scratch))))
    fields: Schema = pickle.loads(kept.read_bytes())
    return fields


class Judge:
    """It knows nothing of the catalogue, and follows no read through a local."""

    def __init__(self, old: Schema, new: Schema) -> None:
        self._old, self._new = old, new
        self._required: dict[history.Path, list[str]] = {}
        for path in (path for path, field in new.items() if field.is_required):
            self._required.setdefault(path[:-1], []).append(path[-1])

    def faults(self, root: Path) -> Counter[Fault]:
        found: Counter[Fault] = Counter()
        for file in root.rglob("*.tf"):
            folder = file.parent.relative_to(root).as_posix()
            with suppress(hcl.ParseError, OSError, UnicodeDecodeError):
                for block in hcl.parse(file.read_text("utf-8")).blocks():
                    found.update({Fault(folder, *each) for each in self._in_block(block)})
        return found

    def _in_block(self, block: hcl.Block) -> Iterator[tuple[str, history.Path, bool]]:
        if block.type in ("resource", "data", "provider") and block.labels:
            kind = f"{block.type}.{block.labels[0]}".removeprefix("resource.")
            if kind.endswith("template_file"):
                yield address(block), (kind,), False
            elif (kind,) in self._old or (kind,) in self._new:
                yield from ((address(block), *each) for each in self._in_body(block, (kind,)))
        for reference in hcl.references(block) if block.type not in ("moved", "removed") else ():
            names = [reference.root, *(step.name for step in reference.steps if step.name)]
            length = 3 if reference.root == "data" else 2
            path = (".".join(names[: length - 1]), *names[length : length + 1])
            field = self._new.get(path)
            if len(path) == 2 and path[:1] in self._new and (field.deprecation if field else True):
                yield ".".join(names[:length]), path, field is None

    def _in_body(self, body: hcl.Block, path: history.Path) -> Iterator[tuple[history.Path, bool]]:
        if (own := self._new.get(path)) is None or own.deprecation:
            yield path, own is None
            return
        given = {name_of(item): item for item in body.items}
        missing = (name for name in self._required.get(path, ()) if name not in given)
        yield from (((*path, name), True) for name in missing)
        for item in (x for x in body.items if len(path) > 1 or name_of(x) not in _META):
            inner = (*path, name_of(item))
            field, form = (
                self._new.get(inner),
                "block" if isinstance(item, hcl.Block) else "attribute",
            )
            if field is None or not field.is_settable or field.form not in (form, "either", ""):
                yield inner, True
            elif isinstance(item, hcl.Block):
                yield from self._in_body(item.block("content") or item, inner)
            elif field.deprecation:
                yield inner, False

    def is_the_upgrade_s(self, fault: Fault) -> bool:
        """And not what both releases refuse, such as a field of Google's beta provider."""
        old, new = (schema.get(fault.path) for schema in (self._old, self._new))
        if old and new and fault.is_error:
            return (old.form, *old[1:3]) != (new.form, *new[1:3])
        return bool(old or (new and fault.path[:-1] in self._old) or "template" in fault.path[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout")
    parser.add_argument("commit")
    parser.add_argument("providers", nargs="+")
    parser.add_argument("--keep", type=Path, help="a file for the patch")
    options = parser.parse_args()
    releases = {x.partition("=")[0]: x.partition("=")[2].split(":") for x in options.providers}
    old, new = (
        {k: v for n in releases for k, v in schema_of(n, releases[n][x]).items()} for x in (0, 1)
    )
    judge = Judge(old, new)
    upgrade = {name: pair[1].partition(".")[0] for name, pair in releases.items()}
    with clone_of(options.checkout) as clone:
        git(clone, "sparse-checkout", "add", "*.tpl", "*.tmpl", "*.sh", "*.tftpl")
        git(clone, "checkout", "-q", "--detach", options.commit)
        before = judge.faults(clone)
        counted = Counter({x: n for x, n in before.items() if judge.is_the_upgrade_s(x)})
        print(f"before: {_tally(counted)}")
        for unsafe_fixes in (False, True):
            git(clone, "checkout", "-q", "--force", ".")
            result = codemods.fix(
                clone, select=_RULES, upgrade=upgrade, unsafe_fixes=unsafe_fixes, base="HEAD"
            )
            after = judge.faults(clone)
            left, fresh = after & counted, Counter({x: 1 for x in after if x not in before})
            told = {(Path(x.path).parent.as_posix(), x.address) for x in result.findings}
            silent = [x for x in left if (x.folder, x.address) not in told]
            print(
                f"{'all' if unsafe_fixes else 'safe'} fixes leave {_tally(left)}; {len(silent)} "
                f"unreported; new: {_tally(fresh)}; {len(result.errors)} modules failed"
            )
            for each in result.findings:
                if (each.fix == "none") == unsafe_fixes:
                    print(f"  {each.fix} {each.change} {each.path}:{each.line} {each.reason}")
        for label, listed in (("unreported", silent), ("new", fresh), ("failed", result.errors)):
            for item in listed:
                print(f"  {label}: {tuple(item)}")
        if options.keep:
            options.keep.write_text(git(clone, "diff"), "utf-8")


def _tally(faults: Counter[Fault]) -> str:
    errors = sum(count for fault, count in faults.items() if fault.is_error)
    return f"{errors} errors and {faults.total() - errors} deprecations"


if __name__ == "__main__":
    main()
