"""The plan that `verify` makes with no cloud, held against a real plan of a deployed workspace."""

import re
from collections import Counter

import pytest

from tests.support import engines
from tests.support.git import Repo
from tests.support.terraform import Workspace, moto
from tests.support.verify import FEW_FIXES, stackmend_verify
from tests.verify.moto_edits import EDITS, NEW, OLD, edit_of

pytestmark = pytest.mark.engines

AWS = "5.100.0"
LOSSES = {"delete": "deleted", "replace": "replaced"}


def real_losses(folder):
    """`{address: "deleted" or "replaced"}`, by a plan of the new code once the old is applied."""
    with moto() as url:
        workspace = Workspace(folder, url, aws=AWS)
        workspace.asks_for_account = True
        workspace.load(OLD)
        workspace.apply("-parallelism=40")  # Most of an apply is waiting.
        workspace.load(NEW)
        changes = workspace.changes()
    return {address: LOSSES[action] for address, action in changes.items() if action in LOSSES}


def verdict(folder):
    """What `verify` says of the root module, which has no state and no emulator."""
    repo = Repo.create(folder / "repo", {f"app/{name}": text for name, text in OLD.items()})
    repo.write({f"app/{name}": text for name, text in NEW.items()})
    plugins = engines.plugin_dir(folder / "plugins", AWS)
    chosen = ("--engine", engines.terraform(), "--plugin-dir", plugins)
    done = stackmend_verify(repo.root, *chosen, *FEW_FIXES)
    paragraph = re.search(r"(?m)^[A-Z ]+: module app\n(?: .*\n)*", done.stdout)
    assert paragraph and "expected plan:" in paragraph[0], done.stdout + done.stderr
    return paragraph[0]


def losses_in(paragraph):
    """A doubt is kept as one, so that it equals neither a loss nor the lack of one."""
    sure = re.findall(r"would be (deleted|replaced): (\S+)", paragraph)
    doubts = re.findall(r"not checked: (\S+) (may be (?:deleted|replaced))", paragraph)
    return {address: fate for fate, address in sure} | dict(doubts)


def test_deletions_and_replacements_are_those_of_a_real_plan(tmp_path):
    real = real_losses(tmp_path / "real")
    counts = Counter(real.values())
    harmful = set(map(edit_of, real))
    assert counts["deleted"] >= 12 and counts["replaced"] >= 35, counts
    assert len(harmful) >= 40 and len(EDITS.keys() - harmful) >= 15, harmful

    said = losses_in(verdict(tmp_path / "offline"))
    differences = [
        f"{edit_of(address)}: {address} is {real.get(address, 'kept')}, "
        f"but verify says: {said.get(address, 'kept')}"
        for address in real.keys() | said.keys()
        if real.get(address) != said.get(address)
    ]
    assert not differences, "\n".join(["", *sorted(differences)])
