"""The plan that `verify` makes with no cloud, held against a real plan of a deployed workspace."""

import re
from collections import Counter

import pytest

from codemods.verify.offline.inventions import Inventions, Maker
from codemods.verify.resource_changes import without_keys
from tests.support import engines
from tests.support.git import Repo
from tests.support.terraform import Workspace, moto
from tests.support.verify import FEW_FIXES, stackmend_verify
from tests.verify.moto_edits import EDITS, NEW, OLD, edit_of

pytestmark = pytest.mark.engines

AWS = "5.100.0"
MOTO_ACCOUNT = "123456789012"
LOSSES = {"delete": "deleted", "replace": "replaced"}


def real_losses(folder):
    """The applied state, and `{address: "deleted" or "replaced"}` by a plan of the new code."""
    with moto() as url:
        workspace = Workspace(folder, url, aws=AWS)
        workspace.asks_for_account = True
        workspace.load(OLD)
        workspace.apply("-parallelism=40")  # Most of an apply is waiting.
        workspace.load(NEW)
        changes = workspace.changes()
    losses = {address: LOSSES[action] for address, action in changes.items() if action in LOSSES}
    return workspace.state(), losses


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


@pytest.fixture(scope="module")
def deployed(tmp_path_factory):
    return real_losses(tmp_path_factory.mktemp("real"))


def test_the_catalogue_s_ids_and_arns_are_those_of_the_real_state(deployed):
    maker = Maker(Inventions(MOTO_ACCOUNT), "", {"region": "us-east-1"})
    checked = set()
    for address, real in deployed[0].items():
        kind = without_keys(address).split(".")[-2]
        for name, value in maker.derived(kind, real, real).items():
            assert real[name] == value, (address, name)
            checked.add(kind)
    assert len(checked) >= 10


def test_deletions_and_replacements_are_those_of_a_real_plan(tmp_path, deployed):
    _, real = deployed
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
