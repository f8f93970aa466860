"""Each row's example is its test: under our own rules, the real providers and the real SDKs."""

import json
from collections import defaultdict

import pytest

from codemods.catalogue.upgrades import cures
from codemods.catalogue.upgrades.index import PROVIDERS, all_built_in, built_in
from codemods.catalogue.upgrades.notices import notices
from codemods.engine.versions import version
from codemods.verify.comparison import compare
from codemods.verify.examples import trials
from codemods.verify.recording import record
from tests.support import engines
from tests.support.cli import write_tree
from tests.support.sdk import shape_faults
from tests.support.terraform import TerraformError, Workspace

TRIALS = list(trials(all_built_in()))
IN_PYTHON = [x for x in TRIALS if x.is_pulumi and not x.is_typescript]
RELEASES = {
    "aws": {2: "2.70.0", 3: "3.74.1", 4: "4.67.0", 5: "5.100.0", 6: "6.46.0"},
    "google": {3: "4.84.0", 4: "4.84.0", 5: "5.42.0", 6: "6.49.2", 7: "7.33.0"},
    "helm": {2: "2.17.0", 3: "3.1.2"},
    "template": {None: "2.2.0"},
}
# The environments that have each major of pulumi-gcp, by their pulumi-aws.
GCP_WITH_AWS = {6: 5, 7: 6, 8: 6}
# A provider's block is validated only if something uses it.
USES = {
    "aws": 'data "aws_partition" "used" {}\n',
    "helm": 'data "helm_template" "used" {\n  name  = "a"\n  chart = "a"\n}\n',
}
# No build of its provider can be installed with the engines.
NOT_VALIDATED = {"template-cloudinit"}


def name_of(trial):
    return trial.name + "-pulumi" * trial.is_pulumi


def has_cure(trial):
    return trial.change.example.after is not None


@pytest.mark.parametrize("trial", TRIALS, ids=name_of)
def test_the_upgrade_turns_before_into_after(trial):
    assert trial.faults() == []


def test_a_changed_default_or_meaning_holds_for_pulumi_too():
    rows = all_built_in().items()
    # The oldest SDKs that we start from wrap version 4.
    crossed = ((name, x) for name, x in rows if x.changed not in (None, "4"))
    own = {name for name, x in crossed if x.dependency in ("aws", "google") and not x.pulumi}
    assert own == {"attribution-label"}  # `pulumi-attribution-label` is its twin


def test_every_row_has_its_trials_and_a_name_of_its_own():
    rows = all_built_in()
    assert len(rows) == sum(len(built_in(provider)) for provider in PROVIDERS)
    assert len(TRIALS) == len(rows) + sum(bool(row.pulumi) for row in rows.values())
    is_advice = (x for x in TRIALS if isinstance(x.change.cure, cures.Advise))
    assert all(has_cure(x) or x in is_advice for x in TRIALS if not x.change.is_note)


@pytest.mark.parametrize("name", all_built_in())
def test_a_row_speaks_no_later_than_the_provider_s_own_schema(name):
    row = all_built_in()[name]
    for kind in row.types:
        for cure, path in row.steps:
            notice = notices(row.dependency, kind).get(path or "")
            if (
                notice
                and not notice.form
                and not (row.changed or name == "db-replica-settings")  # refused before it warned
                and not isinstance(cure, cures.Advise)
            ):
                if notice.removed:
                    assert version(row.removed) <= version(notice.removed), (kind, path)
                if notice.deprecated:
                    assert version(row.deprecated) <= version(notice.deprecated), (kind, path)


def diagnostics(folder, provider, release, codes):
    """Of each piece of code, by its name. All that can be are modules of one root."""
    found = defaultdict(list)
    names = [name for name, code in codes.items() if "import {" in code or 'provider "' in code]
    roots = [{"main.tf": codes[name] + USES.get(provider, "")} for name in names]
    children = {name: code for name, code in codes.items() if name not in names}
    calls = "".join(f'module "{name}" {{ source = "./{name}" }}\n' for name in children)
    roots.append({"main.tf": calls, **{f"{name}/main.tf": x for name, x in children.items()}})
    roots[-1]["template-file/boot.sh"] = "echo ${cluster}\n"
    for name, files in zip([*names, None], roots, strict=True):
        workspace = Workspace(folder / (name or "all"), aws=None)
        workspace.load(files, others=[f"{provider}-{release}"])
        try:
            listed = workspace.validate()
        except TerraformError as error:
            listed = json.loads(str(error))["diagnostics"]
        for each in listed:
            place = name or each.get("range", {}).get("filename", "?").partition("/")[0]
            found[place].append((each["severity"], each["summary"], each["detail"][:200]))
    return dict(found)


def terraform_trials(provider):
    own = (x for x in TRIALS if x.change.dependency == provider and x.name not in NOT_VALIDATED)
    return list(own)


@pytest.mark.engines
@pytest.mark.parametrize("provider", RELEASES)
def test_before_is_valid_on_the_old_provider(provider, tmp_path):
    by_release = defaultdict(dict)
    for trial in terraform_trials(provider):
        by_release[RELEASES[provider][trial.old_major]][trial.name] = trial.change.example.before
    found = {
        name: errors
        for release, codes in by_release.items()
        for name, listed in diagnostics(tmp_path / release, provider, release, codes).items()
        if (errors := [each for each in listed if each[0] == "error"])
    }
    assert found == {}


@pytest.mark.engines
@pytest.mark.parametrize("provider", RELEASES)
def test_after_has_no_warning_on_the_new_provider(provider, tmp_path):
    newest = [*RELEASES[provider].values()][-1]
    cured = {x.name: x.change.example.after for x in terraform_trials(provider) if has_cure(x)}
    assert diagnostics(tmp_path, provider, newest, cured) == {}


@pytest.mark.engines
@pytest.mark.parametrize("provider", ["aws", "google", "helm"])
def test_the_new_provider_objects_to_before(provider, tmp_path):
    """Or else the row would be a false alarm."""
    newest = [*RELEASES[provider].values()][-1]
    old = {
        x.name: x.change.example.before for x in terraform_trials(provider) if not x.change.changed
    }
    # `validate` has no warning for a block with an unknown value in it.
    old = {
        x: code.replace("aws_network_interface.bastion.id", '"eni-1"') for x, code in old.items()
    }
    assert old.keys() - diagnostics(tmp_path, provider, newest, old).keys() == set()


@pytest.mark.engines
@pytest.mark.parametrize(
    ("sdk", "old_major"),
    sorted({(x.change.dependency, x.old_major) for x in IN_PYTHON}),
)
def test_a_program_runs_under_both_sdks_and_keeps_its_urns(sdk, old_major, tmp_path):
    own = [x for x in IN_PYTHON if (x.change.dependency, x.old_major) == (sdk, old_major)]
    old = engines.pulumi_python(old_major if sdk == "pulumi-aws" else GCP_WITH_AWS[old_major])

    def program(stage):
        parts = ['PREFIX = "any"\npulumi.ComponentResource("test:index:Any", "one")']
        for trial in filter(has_cure, own):
            # Examples share their resources' names, so each gets a prefix.
            code = getattr(trial.change.example, stage)
            parts.append(f'PREFIX = "{trial.name}"\n{code}')
        return write_tree(tmp_path / stage, own[0].files(PRELUDE + "\n".join(parts)))

    before, after = (
        record(program("before"), old),
        record(program("after"), engines.pulumi_python()),
    )
    result = compare(before, after)
    assert (result.deleted, result.clashes) == ((), ())
    assert len(result.kept + result.aliased) == len(before.resources) > 0
    warned = (tmp_path / "after" / "warnings").read_text().splitlines()
    # This example's setting is ignored, so it stays inline.
    assert [line for line in warned if not line.startswith("bucket-loggings")] == []
    made = [(x.type, x.inputs) for x in after.resources if x.type.startswith(("aws:", "gcp:"))]
    assert shape_faults(made, 7) == []


PRELUDE = """\
_log = open("warnings", "w", buffering=1)
pulumi.warn = pulumi.log.warn = lambda text, *_: print(PREFIX, text, file=_log)
_register = pulumi.Resource.__init__
pulumi.Resource.__init__ = lambda self, t, name, *rest, **named: _register(
    self, t, f"{PREFIX}-{name}", *rest, **named
)
"""
