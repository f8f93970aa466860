"""The rows, held against the providers' schemas and the real Pulumi SDKs."""

import json
import subprocess

import pytest

from codemods import catalogue
from codemods.catalogue.owners import ANY, all_roles, fields_of, type_of_class
from codemods.verify.comparison import compare
from codemods.verify.recording import record
from tests.catalogue.test_resources import paths
from tests.support import engines
from tests.support.cli import write_tree
from tests.support.golden import GOLDEN, Case
from tests.support.sdk import shape_faults
from tests.support.terraform import Workspace, scrubbed_environment

OLD_NAMES = {"alb_target_group_arn", "instance_id"}  # that provider 6 no longer takes


def test_every_type_has_a_pulumi_class():
    kinds = {kind for kind, _ in all_roles() if "*" not in kind}
    assert [kind for kind in kinds if not catalogue.pulumi_types(kind)] == []


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("projects.IAMBinding", "google_project_iam_binding"),
        ("storage.BucketIAMMember", "google_storage_bucket_iam_member"),
        ("folder.IamAuditConfig", "google_folder_iam_audit_config"),
        ("projects.IAMCustomRole", None),
    ],
)
def test_a_google_grant_is_known_by_its_class(name, kind):
    assert type_of_class(f"pulumi_gcp.{name}") == kind


@pytest.mark.engines
def test_the_providers_have_what_the_rows_name(tmp_path):
    workspace = Workspace(tmp_path, aws="6.46.0")
    workspace.load(
        {"main.tf": 'provider "aws" {}\nprovider "google" {}\n'}, others=["google-7.33.0"]
    )
    command = [workspace.engine, f"-chdir={workspace.config}", "providers", "schema", "-json"]
    env = {**scrubbed_environment(tmp_path, workspace.url), "TF_DATA_DIR": str(tmp_path / "data")}
    providers = json.loads(subprocess.check_output(command, env=env))["provider_schemas"].values()
    schemas = {
        kind: x["block"] for each in providers for kind, x in each["resource_schemas"].items()
    }

    def lacking(kind, names):
        return set(names) - set(paths(schemas[kind.replace("*", "google_project")])) - OLD_NAMES

    for kind, role in all_roles():
        party = role.party
        names = [
            *party.link,
            *party.entries,
            *party.when,
            *fields_of(party.shown),
            *role.setting.per,
        ]
        assert not lacking(kind, filter(None, [*names, party.inline])), role.name
        for piece in party.move.pieces if party.move else ():
            templates = fields_of(piece.word + piece.import_id)
            names = {
                *piece.fields,
                *piece.constants,
                *piece.key,
                *templates,
                *(piece.each or ())[:1],
            }
            assert not lacking(piece.type, names - {ANY}), role.name


@pytest.mark.engines
@pytest.mark.parametrize(
    ("name", "major", "added"),
    [
        ("example", 7, 1),
        ("networks", 7, 4),
        ("attachments", 6, 4),
        ("google", 7, 2),
        ("autoscaling", 5, 0),
    ],
)
def test_a_patched_program_loses_no_resource_under_the_real_sdk(name, major, added, tmp_path):
    case = Case(GOLDEN / "pulumi-two-owners" / name)
    before, after = (
        record(write_tree(tmp_path / stage, case.files(stage)), engines.pulumi_python(major))
        for stage in ("before", "after-unsafe")
    )
    result = compare(before, after)
    assert result.changed and not (result.deleted or result.aliased or result.clashes)
    assert len(result.added) == added
    assert shape_faults([(each.type, each.inputs) for each in result.added], major) == []
