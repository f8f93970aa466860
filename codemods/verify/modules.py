"""Validates and plans each Terraform or OpenTofu deployment that a change touches, side by side."""

import os
import posixpath
import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory, mkdtemp
from threading import Event

from msgspec.structs import replace

from codemods.engine.allowance import allows, in_comments
from codemods.engine.versions import segments
from codemods.errors import FileError
from codemods.terraform.addresses import address_in, names_for
from codemods.terraform.files import is_loaded
from codemods.verify.change import Change
from codemods.verify.deployments import Job, jobs
from codemods.verify.forecasts import explain
from codemods.verify.offline.code import Code
from codemods.verify.offline.install import Installer
from codemods.verify.offline.rehearsal import Forecast, NewError, Rehearsal
from codemods.verify.offline.relay.server import Relay
from codemods.verify.offline.side import Bench, Side
from codemods.verify.process import CannotCheck
from codemods.verify.resource_changes import names_of
from codemods.verify.result import Check
from codemods.verify.validation import validate

_MOST_AT_ONCE = 4  # each has providers of its own running, and one may take a gigabyte


def check_modules(change: Change) -> Iterator[Check]:
    found = list(jobs(change))
    yield from (each for each in found if isinstance(each, Check))
    if todo := [each for each in found if isinstance(each, Job)]:
        yield from _Run(change, todo).checks()


class _Run:
    def __init__(self, change: Change, todo: list[Job]) -> None:
        self._change, self._todo = change, todo
        self._copies, self._options = change.copies, change.options
        self._installer = Installer(
            Path(mkdtemp(dir=self._copies.scratch)), self._options.plugin_dirs
        )
        self._relays: SimpleQueue[Relay] = SimpleQueue()
        self._started = count(1)
        self._stop = Event()
        self._planned: list[tuple[str, set[str], Forecast]] = []  # with the folders of its modules

    def checks(self) -> Iterator[Check]:
        """Callers go first, as a library is planned alone only where none of them could be."""
        workers = min(os.cpu_count() or 1, _MOST_AT_ONCE, len(self._todo))
        with ExitStack() as stack:
            for _ in range(workers):
                self._relays.put(stack.enter_context(closing(Relay(self._options.timeout))))
            pool = ThreadPoolExecutor(workers)
            stack.callback(pool.shutdown, cancel_futures=True)
            stack.callback(self._stop.set)  # on Ctrl-C, which no engine hears
            yield from pool.map(self._check, [job for job in self._todo if not job.is_called])
            called = [job for job in self._todo if job.is_called]
            yield from pool.map(self._check, called, list(map(self._through, called)))

    def _check(self, job: Job, callers: list[str] | None = None) -> Check:
        if tell := self._options.progress:
            tell(f"Planning {job.subject} ({next(self._started)} of {len(self._todo)})")
        check, relay = Check(job.subject), self._relays.get()
        for name, overwrites in job.new.unread.items():
            (check.unchecked if overwrites else check.limits).append(
                f"what Terragrunt generates as {name} can't be read;"
                " if that rests on `get_env`, give `env` in --values"
            )
        try:
            with TemporaryDirectory(dir=self._copies.scratch) as scratch:
                engine = _engine(self._options.engine, self._copies.after / job.new.folder)
                copies = self._copies.linked(Path(scratch))
                bench = Bench(
                    copies, engine, self._options.timeout, self._installer, relay, self._stop
                )
                bench.home.mkdir()
                self._compare(check, job, bench, callers)
        except NewError as error:
            check.failures.append(f"new error: {error}")
        except (CannotCheck, FileError, OSError) as error:
            check.unchecked += [str(error), *self._unseen(job)]
        except Exception as error:
            if os.environ.get("STACKMEND_DEBUG"):
                raise
            fault = f"stackmend failed with {type(error).__name__}; STACKMEND_DEBUG=1 shows where"
            check.unchecked += [fault, *self._unseen(job)]
        finally:
            relay.end_deployment()
            self._relays.put(relay)
        return check

    def _compare(self, check: Check, job: Job, bench: Bench, callers: list[str] | None) -> None:
        old, new = self._installed(job, bench)
        values = self._change.values
        if edited := sorted(job.new.edited_unread(job.old) if job.old else ()):
            # One value for both sides would hide the edit.
            values = replace(
                values, variables={k: x for k, x in values.variables.items() if k not in edited}
            )
            check.limits.append(
                f"--values can't stand for both sides of an edited input ({', '.join(edited)});"
                " give what Terragrunt's `get_env` reads under `env`"
            )
        rehearsal = Rehearsal(old, new, values)
        validate(check, old, new, rehearsal.answers)
        if callers:
            check.details.append(f"planned through {'; '.join(callers)}")
        if callers or check.failures:
            return
        if old and old.install_error:
            raise CannotCheck(f"`init` failed on the old code: {old.install_error}")
        check.details += (
            _versions(old, new) if old else ["it is new, so it is planned from nothing"]
        )
        forecast = rehearsal.forecast()
        assert new.code
        explain(check, forecast, partial(self._is_allowed, job, new.code))
        self._planned.append((job.subject, {x.module.folder for x in new.code.all()}, forecast))
        if unknown := sorted(
            map(str, self._change.values.variables.keys() - new.code.module.variables)
        ):
            check.limits.append(f"--values has variables that it doesn't: {', '.join(unknown)}")

    def _through(self, library: Job) -> list[str]:
        """The callers whose plans stand for its own: they have all that the change edits in it."""
        folder = (library.old or library.new).folder
        plans = {
            subject: x for subject, folders, x in self._planned if library.new.folder in folders
        }
        live = {place for plan in plans.values() for place in plan.live}
        dormant = {each.place for plan in plans.values() for each in plan.dormant}
        is_missed = any(place[0] == folder for place in dormant - live)
        is_deployed = library.old is None or any(place[0] == folder for place in live | dormant)
        return sorted(plans) if not is_missed and (is_deployed or not library.has_resources) else []

    def _is_allowed(self, job: Job, root: Code, address: str) -> bool:
        """A comment in one of the project's modules names what is in that module."""
        steps = address_in(address) or ()
        return allows([*self._options.allow_delete, *job.allowed], names_of(address)) or any(
            allows(in_comments(code.module.sources), names_for(steps[depth:]))
            for depth, code in enumerate(root.down_to(steps))
            if not code.is_remote
        )

    def _installed(self, job: Job, bench: Bench) -> tuple[Side | None, Side]:
        settings = self._change.outcome.settings
        old = Side(bench, bench.copies.before, job.old) if job.old else None
        new = Side(bench, bench.copies.after, job.new)
        assumed = {name: _any_of(version) for name, version in settings.assume_version.items()}
        if old:
            # With no lock file, an open range would give the old side the new version too.
            old.install(
                False,
                {name: f"< {segments(x)[0]}" for name, x in settings.upgrade.items()} | assumed,
            )
        kept = {name: pin for name, pin in assumed.items() if name not in settings.upgrade}
        new.install(bool(settings.upgrade), kept, old)  # the lock still holds the old version
        return old, new

    def _unseen(self, job: Job) -> Iterator[str]:
        yield "deletions and replacements, as there is no plan; a real one shows them, with --plan"
        for rename in self._change.outcome.findings:
            if (
                rename.rule == "tf-rename-moved"
                and posixpath.dirname(rename.path) == job.new.folder
            ):
                yield (
                    f"{rename.address} may be a rename without a moved block, which destroys the"
                    " old object; cure or silence what `stackmend check` reports"
                )


def _any_of(version: str) -> str:
    """The constraint for a major, a minor or a whole version."""
    return version if version.count(".") == 2 else f"~> {version}.0"


def _versions(old: Side, new: Side) -> list[str]:
    shared = sorted(old.providers.keys() & new.providers.keys())
    pairs = (
        (x.partition("/")[2], old.providers[x].version, new.providers[x].version) for x in shared
    )
    return [f"provider {name}: {was} before, {now} after" for name, was, now in pairs if was != now]


def _engine(chosen: str | None, module: Path) -> str:
    lock = module / ".terraform.lock.hcl"
    names = ["terraform", "tofu"]
    if chosen:
        names = [chosen]
    elif any(".tofu" in file.suffixes and is_loaded(file.name) for file in module.glob("*")):
        names = ["tofu"]
    elif lock.is_file() and b"registry.opentofu.org" in lock.read_bytes():
        names.reverse()
    if found := next(filter(None, map(shutil.which, names)), None):
        return os.path.abspath(found)
    raise CannotCheck(f"can't find {' or '.join(names)}; install it, or pass --engine")
