"""What depends on a deployment's inputs, or reaches across roots and states."""

import subprocess

import pytest

import codemods
from tests.renames.refactors import block, call, main, moved, removed, variable
from tests.support import engines
from tests.support.cli import read_tree
from tests.support.git import Repo
from tests.support.terraform import Workspace, moto, scrubbed_environment

RULES = ["tf-rename-moved", "tf-data-loss"]
BACKEND = 'terraform {\n  backend "s3" {\n    bucket = "states"\n    key = "app"\n  }\n}\n'
NESTED = '[for a in var.all : [for b in a : { k = "${a.n}-${b}" }]]'
FLATTENED = f"{{ for x in flatten({NESTED}) : x.k => x }}"
MERGED = "{ for x in [for a in var.all : merge(a, { k = a.n, on = 1 })] : x.k => x }"

LAYERED = "{ for x in var.all : merge(yamldecode(var.other).base, x).name => x }"
LOOKED_UP = "toset([for x in var.list : lookup({ for k, v in var.all : k => v.id if v.on }, x, x)])"


def bucket(*lines, label="b"):
    return block(f'resource "aws_s3_bucket" "{label}"', *lines)


def thing(*lines):
    return block('resource "terraform_data" "t"', *lines)


@pytest.fixture
def change(tmp_path):
    """Commits the first files, writes the second over them, and runs a command."""

    def run(base, edits, command=codemods.check, **options):
        Repo.create(tmp_path / "repo", base).write(edits)
        result = command(tmp_path / "repo", **{"select": RULES} | options)
        assert result.errors == []
        return result

    return run


def verdicts(result):
    return [(each.address, each.fix) for each in result.findings]


def notes(result):
    return [note for note in result.notes if not note.startswith("Nothing constrains")]


def files_in(root, folder=""):
    return {path: data.decode() for path, data in read_tree(root / folder).items()}


COUNTED = variable("n", "default = 1") + thing("count = var.n", 'input = "shard-${count.index}"')
KEYED = variable("n", "default = 1") + thing(
    "for_each = toset([for i in range(var.n) : tostring(i)])", 'input = "shard-${each.key}"'
)
BY_NAME = variable("all") + thing("for_each = var.all", "input = each.value")


@pytest.mark.engines
@pytest.mark.parametrize(
    ("base", "edits", "moves"),
    [
        ({"main.tf": COUNTED, "prod.tfvars": "n = 3"}, {"main.tf": KEYED}, 3),
        (
            {"main.tf": BY_NAME, "prod.tfvars": 'all = { a_b = "x", c = "y" }'},
            {"prod.tfvars": 'all = { a-b = "x", c = "y" }'},
            1,
        ),
        (
            {"main.tf": BY_NAME, "prod.tfvars": 'all = { a = "x", b = "y" }'},
            {"main.tf": BY_NAME.replace("= var.all", "= toset(values(var.all))")},
            2,
        ),
    ],
)
def test_the_plan_with_a_tfvars_file_only_moves(change, tmp_path, base, edits, moves):
    workspace = Workspace(tmp_path / "workspace", aws=None)
    workspace.load(base)
    workspace.apply("-var-file=prod.tfvars")
    workspace.load(base | edits)
    assert list(workspace.changes("-var-file=prod.tfvars").values()).count("delete") == moves
    assert change(base, edits, codemods.fix).findings == []
    workspace.load(files_in(tmp_path / "repo"))
    assert list(workspace.changes("-var-file=prod.tfvars").values()) == ["move"] * moves


def test_a_fix_for_some_instances_leaves_the_others(change):
    partial = KEYED + moved("terraform_data.t[0]", 'terraform_data.t["0"]')
    result = change({"main.tf": COUNTED, "prod.tfvars": "n = 3"}, {"main.tf": partial})
    assert verdicts(result) == [(f'terraform_data.t["{n}"]', "safe") for n in (1, 2)]


@pytest.mark.parametrize("other", ['{ a = "x" }', '{ a = "z", b = "y" }'])
def test_no_block_is_written_that_another_deployment_refuses(change, other):
    base = {"main.tf": BY_NAME, "prod.tfvars": 'all = { a = "x" }', "dev.tfvars": f"all = {other}"}
    [found] = change(base, {"prod.tfvars": 'all = { b = "x" }'}).findings
    assert found.fix == "none" and "wrong in dev.tfvars" in found.reason
    assert "terraform state mv" in found.reason


def test_one_index_is_not_moved_to_two_keys(change):
    code = variable("all") + thing("count = length(var.all)", "input = var.all[count.index]")
    base = {"main.tf": code, "prod.tfvars": 'all = ["x"]', "dev.tfvars": 'all = ["y"]'}
    result = change(base, {"main.tf": BY_NAME.replace("= var.all", "= toset(var.all)")})
    assert [each.fix for each in result.findings] == ["none", "none"]


def unit(source, inputs=""):
    include = block('include "root"', 'path = find_in_parent_folders("root.hcl")')
    return include + block("terraform", f'source = "{source}"') + f"inputs = {{ {inputs} }}\n"


ROOT = """\
remote_state {
  backend  = "local"
  generate = { path = "backend.tf", if_exists = "overwrite" }
  config   = { path = "${get_repo_root()}/states/${path_relative_to_include()}.tfstate" }
}
"""
NAMED = variable("name") + bucket("bucket = var.name")


def test_a_units_inputs_and_what_it_includes(change):
    base = {
        "app/main.tf": NAMED,
        "live/root.hcl": ROOT + 'inputs = { name = "logs" }\n',
        "live/prod/terragrunt.hcl": unit("../../app"),
        "live/dev/terragrunt.hcl": unit("../../app", 'name = "dev"'),
    }
    [found] = change(base, {"live/root.hcl": ROOT + 'inputs = { name = "new" }\n'}).findings
    assert (
        'in live/prod/terragrunt.hcl: bucket goes from "logs" to "new" (live/root.hcl)'
        in found.message
    )


@pytest.mark.engines
def test_a_renamed_unit_starts_with_an_empty_state(change, tmp_path):
    def terragrunt(folder, *arguments):
        env = scrubbed_environment(tmp_path, "http://127.0.0.1:0")
        env["TG_TF_PATH"] = str(engines.terraform())
        command = [engines.terragrunt(), *arguments, "-no-color"]
        cwd = tmp_path / "repo/live" / folder
        return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True).stdout

    own = unit("../../app")
    base = {"app/main.tf": thing(), "live/root.hcl": ROOT, "live/prod/terragrunt.hcl": own}
    change(base | {".gitignore": "states\n.terra*\n"}, {})
    assert "1 added" in terragrunt("prod", "apply", "-auto-approve")
    assert "No changes" in terragrunt("prod", "plan")
    Repo(tmp_path / "repo").write(
        {"live/prod/terragrunt.hcl": None, "live/main/terragrunt.hcl": own}
    )
    assert "1 to add" in terragrunt("main", "plan")
    assert verdicts(codemods.check(tmp_path / "repo")) == [("live/main", "none")]


def test_a_renamed_unit_with_a_remote_module_or_a_fixed_key(change):
    remote, pinned = (
        unit("git::https://example.com/m.git?ref=1"),
        ROOT.replace("${path_rel", '${lower("x")}#{'),
    )
    base = {"a/root.hcl": ROOT, "a/x/terragrunt.hcl": remote}
    base |= {"b/root.hcl": pinned, "b/x/terragrunt.hcl": remote.replace("m.git", "n.git")}
    edits = {
        f"{top}/{name}/terragrunt.hcl": text
        for top in "ab"
        for name, text in (("x", None), ("y", base[f"{top}/x/terragrunt.hcl"]))
    }
    result = change(base, edits)
    assert verdicts(result) == [("a/y", "none")] and notes(result) == []


@pytest.mark.parametrize(
    ("edits", "found"),
    [
        ({"main.tf": BACKEND.replace('"app"', '"shop"')}, ['key goes from "app" to "shop"']),
        ({"main.tf": BACKEND.replace('"s3"', '"gcs"')}, ['type goes from "s3" to "gcs"']),
        ({"main.tf": BACKEND.replace('key = "app"', "encrypt = true")}, []),
        ({"prod.s3.tfbackend": 'key = "b"\n'}, ['key goes from "a" to "b"']),
        (
            {
                "main.tf": "# stackmend: ignore[tf-rename-moved] migrated\n"
                + BACKEND.replace("app", "x")
            },
            [],
        ),
    ],
)
def test_a_changed_backend(change, edits, found):
    result = change({"main.tf": BACKEND, "prod.s3.tfbackend": 'key = "a"\n'}, edits)
    assert [
        x.message.partition("backend's ")[2].partition(":")[0] for x in result.findings
    ] == found


LEDGER, PROVIDER = bucket('bucket = "ledger"'), 'provider "aws" {\n  region = "us-east-1"\n}\n'
ROOTS = {"a/main.tf": PROVIDER + LEDGER, "b/main.tf": PROVIDER}
IMPORT = block("import", "to = aws_s3_bucket.b", 'id = "ledger"')


@pytest.mark.engines
def test_a_bucket_goes_to_another_root(change, tmp_path):
    edits = {"a/main.tf": PROVIDER, "b/main.tf": PROVIDER + LEDGER}
    assert change(ROOTS, edits, codemods.fix, unsafe_fixes=True).findings == []
    with moto() as url:
        old, new = (Workspace(tmp_path / name, url) for name in "ab")
        old.load({"main.tf": ROOTS["a/main.tf"]})
        old.apply()
        old.load({"main.tf": PROVIDER})
        assert old.changes() == {"aws_s3_bucket.b": "delete"}
        old.load(files_in(tmp_path / "repo", "a"))
        new.load(files_in(tmp_path / "repo", "b"))
        assert (old.changes(), new.changes()) == tuple(
            {"aws_s3_bucket.b": x} for x in ("remove", "import")
        )


@pytest.mark.parametrize(
    ("in_a", "in_b", "found"),
    [
        ("", LEDGER, [("tf-rename-moved", "unsafe")]),
        (removed("aws_s3_bucket.b", "false"), LEDGER, [("tf-rename-moved", "unsafe")]),
        ("", LEDGER + IMPORT, [("tf-rename-moved", "unsafe")]),
        (removed("aws_s3_bucket.b", "false"), LEDGER + IMPORT, []),
        ("", LEDGER.replace("ledger", "other"), [("tf-data-loss", "none")]),
        ("", LEDGER.replace("}", '  region = "eu-west-1"\n}'), [("tf-data-loss", "none")]),
    ],
)
def test_what_is_left_to_do_between_roots(change, in_a, in_b, found):
    result = change(ROOTS, {"a/main.tf": PROVIDER + in_a, "b/main.tf": PROVIDER + in_b})
    assert [(each.rule, each.fix) for each in result.findings] == found


def test_a_whole_call_goes_to_a_new_root(change):
    store, called = {"store/main.tf": NAMED}, call("s", "../store", 'name = "ledger"')
    edits = {"a/main.tf": PROVIDER, "c/main.tf": PROVIDER + called}
    patch = change(
        {"a/main.tf": PROVIDER + called} | store, edits, codemods.diff, unsafe_fixes=True
    ).patch
    assert b"+  from = module.s\n" in patch and b"+  to = module.s.aws_s3_bucket.b\n" in patch


def test_a_rename_in_two_roots_is_no_move_between_them(change):
    renamed = PROVIDER + LEDGER.replace('"b"', '"c"')
    base = dict.fromkeys(ROOTS, PROVIDER + LEDGER)
    assert (
        verdicts(change(base, dict.fromkeys(ROOTS, renamed))) == [("aws_s3_bucket.c", "safe")] * 2
    )


@pytest.mark.parametrize(
    ("old", "new", "argument", "fix"),
    [
        ("aws_elasticsearch_domain", "aws_opensearch_domain", "domain_name", "unsafe"),
        ("aws_alb", "aws_lb", "name", "none"),
        ("google_cloud_run_service", "google_cloud_run_v2_service", "name", "none"),
    ],
)
def test_a_new_type_that_needs_an_import(change, old, new, argument, fix):
    before, after = (main(block(f'resource "{x}" "a"', f'{argument} = "shop"')) for x in (old, new))
    assert verdicts(change(before, after)) == [(f"{new}.a", fix)]


@pytest.mark.parametrize(
    ("old", "new", "is_found"),
    [
        ("var.all", "{ for x in values(var.all) : x.name => x }", True),
        ("{ for x in var.all : x.name => x }", "{ for x in var.all : lower(x.name) => x }", True),
        ("toset(var.list)", "{ for i, x in var.list : i => x }", True),
        ("var.all", "toset(values(var.all))", True),
        ("var.all", "toset(var.all)", False),
        ("toset(var.list)", "toset(concat(var.list, var.other))", False),
        ("var.all", "var.other", True),
        (FLATTENED, FLATTENED.replace("{ k", "{ more = 1, k"), False),
        (MERGED, MERGED.replace("on = 1", "on = 2"), False),
        (MERGED, MERGED.replace("k = a.n", "k = a.id"), True),
        (
            FLATTENED,
            FLATTENED.replace("}-$", "}/$"),
            True,
        ),
        ("var.all", "{ for k, v in var.all : k => v if v.on }", False),
        ("var.all", "var.other ? var.all : {}", False),
        ("var.all", "merge(var.all, var.other)", False),
        ("toset(var.all)", "{ for x in var.all : x => x }", False),
        ("{ for x in var.all : x.name => x }", "{ for y in var.all : y.name => y.id }", False),
        ("var.all", "toset(keys(var.all))", False),
        ('fileset(var.all, "*.json")', 'fileset(var.other, "*.json")', False),
        ('fileset(var.all, "*.json")', 'fileset(var.all, "*/*.json")', True),
        (LAYERED, LAYERED.replace(".base", ".base.defaults"), False),
        (LOOKED_UP, LOOKED_UP.replace("v.on", "!v.off"), False),
        (LOOKED_UP, LOOKED_UP.replace("v.id", "v.name"), True),
    ],
)
def test_keys_that_cannot_be_read(change, old, new, is_found):
    before, after = (
        main(
            variable("all"),
            variable("other"),
            variable("list", "type = list(string)"),
            thing(f"for_each = {x}"),
        )
        for x in (old, new)
    )
    assert verdicts(change(before, after)) == [("terraform_data.t", "none")] * is_found


def test_a_renamed_variable_gives_the_same_keys(change):
    assert (
        change({"main.tf": BY_NAME}, {"main.tf": BY_NAME.replace("all", "things")}).findings == []
    )


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"${var.name}-logs"', '"${var.name}-log"', "finding"),
        ("var.name", '"${var.stage}-${var.name}"', "finding"),
        ('"${var.stage}-a"', '"${var.stage}_a"', "finding"),
        (
            '{ a = "x", b = "y" }[terraform.workspace]',
            '{ a = "x", b = "z" }[terraform.workspace]',
            "finding",
        ),
        ('{ a = "x" }[terraform.workspace]', '{ a = "x", b = "z" }[terraform.workspace]', ""),
        ('"${var.name}-logs"', 'format("%s-logs", var.name)', ""),
        ("var.name", "coalesce(var.override, var.name)", "note"),
        ("var.name", "var.override != null ? var.override : var.name", ""),
        ("var.name", "lower(var.name)", "note"),
        ('"acme-logs"', '"${var.name}-logs"', "note"),
    ],
)
def test_a_library_with_names_that_cannot_be_read(change, old, new, said):
    inputs = variable("name") + variable("stage") + variable("override", "default = null")
    result = change(*(main(inputs, bucket(f"bucket = {x}")) for x in (old, new)))
    assert ["finding"] * len(result.findings) + ["note"] * len(notes(result)) == [said] * bool(said)


def test_a_long_local_is_compared_by_its_code(change):
    def code(last):
        parts = ", ".join(["lower(var.name)"] * 12)
        name = f'locals {{\n  name = lower(join("-", [{parts}, "{last}"]))\n}}\n'
        return main(variable("name"), name, bucket('bucket = "${local.name}-logs"'))

    assert ["may replace" in note for note in notes(change(code("a"), code("b")))] == [True]


def test_a_key_that_is_part_of_the_object_makes_another_object(change):
    def code(key):
        tag = (f"for_each = {{ {key} = 1 }}", "key = each.key", "resource_id = 1", "value = 2")
        return main(block('resource "aws_ec2_tag" "t"', *tag))

    assert change(code("a"), code("b")).findings == []


def test_a_librarys_example_does_not_repeat_its_finding(change):
    base = {"main.tf": NAMED, "examples/a/main.tf": PROVIDER + call("a", "../..", 'name = "x"')}
    [found] = change(base, {"main.tf": variable("name")}).findings
    assert "for callers of this module" in found.message


@pytest.mark.parametrize(
    ("kind", "old", "new", "is_found"),
    [
        ("aws_db_instance", "", "storage_encrypted = true", True),
        ("aws_db_instance", 'name = "shop"', 'db_name = "shop"', False),
        ("aws_db_instance", 'identifier = "a"', 'identifier = "b"', False),
        ("aws_db_instance", 'instance_class = "a"', 'instance_class = "b"', False),
        ("aws_s3_bucket", 'bucket_prefix = "a-"', 'bucket = "a-20240101123456789000000001"', False),
        ("aws_s3_bucket", 'bucket_prefix = "a-"', 'bucket = "a-logs"', True),
        ("aws_s3_bucket", 'region = "eu-west-1"', 'region = "eu-west-2"', True),
        ("aws_route53_zone", 'name = "example.com."', 'name = "example.com"', False),
        ("aws_cloudwatch_log_group", 'name = "a"\nskip_destroy = true', 'name = "b"', False),
        ("aws_ssm_parameter", 'name = "a"\ntype = "String"', 'name = "b"\ntype = "String"', False),
        ("aws_ecr_repository", "", 'encryption_configuration {\nencryption_type = "KMS"\n}', True),
        ("google_storage_bucket", 'location = "eu"', 'location = "EU"', False),
        ("google_compute_disk", "size = 20", "size = 10", True),
        ("google_compute_disk", "size = 10", "size = 20", False),
        ("azurerm_storage_account", 'location = "West Europe"', 'location = "westeurope"', False),
        ("azurerm_storage_account", 'account_tier = "Standard"', 'account_tier = "Premium"', True),
    ],
)
def test_what_the_catalogue_says_of_an_argument(change, kind, old, new, is_found):
    result = change(*(main(block(f'resource "{kind}" "a"', x)) for x in (old, new)))
    assert verdicts(result) == [(f"{kind}.a", "none")] * is_found and notes(result) == []


def test_opentofus_switch_and_another_key(change):
    keys = "".join(block(f'resource "aws_kms_key" "{name}"') for name in "ab")
    disk = block('resource "aws_ebs_volume" "d"', "kms_key_id = aws_kms_key.a.arn")
    off = bucket("lifecycle {\nenabled = false\n}")
    edits = {"main.tofu": keys + disk.replace(".a.", ".b.") + off}
    result = change({"main.tofu": keys + disk + bucket()}, edits)
    assert verdicts(result) == [("aws_ebs_volume.d", "none"), ("aws_s3_bucket.b", "none")]


@pytest.mark.parametrize(
    ("source", "new", "said"),
    [
        ("terraform-aws-modules/s3-bucket/aws", None, "finding"),
        ("terraform-aws-modules/s3-bucket/aws", 'bucket = "b"', "finding"),
        ("terraform-aws-modules/s3-bucket/aws", "create_bucket = false", "finding"),
        ("terraform-aws-modules/s3-bucket/aws", 'bucket = "a"\nversion = "5"', ""),
        ("git::https://example.com/modules.git//postgres?ref=1", None, "finding"),
        ("acme/network/aws", None, "note"),
        ("cloudposse/label/null", None, ""),
    ],
)
def test_a_remote_module(change, source, new, said):
    before, after = (block('module "m"', f'source = "{source}"', x) for x in ('bucket = "a"', new))
    result = change(main(before), main(after if new else ""))
    assert ["finding"] * len(result.findings) + ["note"] * len(notes(result)) == [said] * bool(said)


def test_a_label_that_names_a_bucket(change):
    def code(*inputs):
        label = block('module "label"', 'source = "cloudposse/label/null"', *inputs)
        return main(label, bucket("bucket = module.label.id"))

    [found] = change(code('name = "a"'), code('name = "a"', 'attributes = ["v2"]')).findings
    assert 'bucket follows module.label.attributes, which goes from none to ["v2"]' in found.message


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        ({"prod.tfvars": None}, "prod.tfvars is gone"),
        ({"main.tf": BY_NAME + thing("count = 20000").replace('"t"', '"u"')}, "are too many"),
    ],
)
def test_what_cannot_be_followed_gets_a_note(change, edits, said):
    many = thing("count = 20001").replace('"t"', '"u"')
    result = change(
        {"main.tf": BY_NAME + many, "prod.tfvars": "all = {}", "dev.tfvars": "all = {}"}, edits
    )
    assert result.findings == [] and [said in note for note in notes(result)] == [True]


def test_a_rename_deep_in_modules_and_among_many(change):
    depth = 7
    chain = {f"m{n}/main.tf": call("next", f"../m{n + 1}") for n in range(depth)}
    edits = {"main.tf": call("next", "m0"), f"m{depth}/main.tf": LEDGER, **chain}
    [found] = change(main(LEDGER), edits).findings
    assert (found.address, found.fix) == ("module.next." * (depth + 1) + "aws_s3_bucket.b", "safe")


def test_too_many_pairs_get_a_note(change):
    before, after = (
        main(*(bucket(f'bucket = "{x}{n}"', label=f"{x}{n}") for n in range(51))) for x in "ab"
    )
    assert ["2,500 pairs" in note for note in notes(change(before, after))] == [True]


@pytest.mark.parametrize(
    ("kind", "old", "new", "fix"),
    [
        ("aws_eip", "one", "nat", "safe"),
        ("random_id", "suffix", "bucket_suffix", "safe"),
        ("random_id", "suffix", "suffix_2", "unsafe"),
        ("random_string", "password", "db_password", "unsafe"),
        ("random_password", "db", "main", "unsafe"),
    ],
)
def test_an_unchanged_body_is_evidence(change, kind, old, new, fix):
    before, after = (main(block(f'resource "{kind}" "{x}"', "length = 4")) for x in (old, new))
    assert verdicts(change(before, after)) == [(f"{kind}.{new}", fix)]


@pytest.mark.parametrize(
    ("base", "edits", "other"),
    [
        ({"app/main.tf": call("m", "../", 'all = { a = "y" }')}, {}, "app"),
        ({}, {"dev.tfvars": 'all = { a = "y" }'}, "dev.tfvars"),
    ],
)
def test_a_caller_or_a_new_deployment_may_refuse_a_block(change, base, edits, other):
    base = base | {"main.tf": BY_NAME, "prod.tfvars": 'all = { a = "x" }'}
    [found] = change(base, edits | {"prod.tfvars": 'all = { b = "x" }'}).findings
    assert found.fix == "none" and f"wrong in {other}" in found.reason


BUCKETS = variable("all") + bucket("for_each = var.all", "bucket = each.value")


def test_a_rename_in_one_deployment_hides_no_loss_in_another(change):
    base = {
        "main.tf": BUCKETS,
        "prod.tfvars": 'all = { a = "p" }',
        "dev.tfvars": 'all = { a = "d" }',
    }
    lost, renamed = change(
        base, {"prod.tfvars": "all = {}", "dev.tfvars": 'all = { z = "d" }'}
    ).findings
    assert (lost.rule, renamed.fix) == ("tf-data-loss", "safe")
    assert "in prod.tfvars: " in lost.message and "why` to prod.tfvars," in lost.reason


def test_a_rename_in_a_child_hides_no_new_name_from_its_caller(change):
    base = {"main.tf": call("m", "m", 'name = "a"'), "m/main.tf": NAMED}
    edits = {"main.tf": call("m", "m", 'name = "z"'), "m/main.tf": NAMED.replace('"b"', '"c"')}
    assert [each.rule for each in change(base, edits).findings] == RULES


def test_a_deployment_allows_its_own_rename(change):
    allowed = '# stackmend: allow-delete[aws_s3_bucket.b] scratch\nall = { z = "d" }'
    base = {"main.tf": BUCKETS, "dev.tfvars": 'all = { a = "d" }'}
    assert change(base, {"dev.tfvars": allowed}).findings == []


@pytest.mark.parametrize(("calls", "fixes"), [("a", []), ("ab", ["none"])])
def test_moves_that_a_caller_makes_count(change, calls, fixes):
    caller = "".join(call(name, "m", "all = [data.a.b.id]") for name in calls)
    before = variable("all") + thing("for_each = toset(var.all)", "input = 1")
    after = before.replace("for_each = toset", "count = length")
    move = moved('module.a.terraform_data.t["1"]', "module.a.terraform_data.t[0]")
    result = change(
        {"main.tf": caller, "m/main.tf": before}, {"main.tf": caller + move, "m/main.tf": after}
    )
    assert [each.fix for each in result.findings] == fixes


def test_a_childs_rename_may_be_moved_by_its_only_caller(change):
    caller, move = call("m", "m"), moved("module.m.aws_s3_bucket.b", "module.m.aws_s3_bucket.c")
    edits = {"main.tf": caller + move, "m/main.tf": LEDGER.replace('"b"', '"c"')}
    assert change({"main.tf": caller, "m/main.tf": LEDGER}, edits).findings == []


def test_a_move_onto_what_has_state(change):
    a, b = (block(f'resource "aws_iam_role" "{x}"', f'name = "{x}"') for x in "ab")
    result = change(main(a, b), main(b, moved("aws_iam_role.a", "aws_iam_role.b")))
    assert verdicts(result) == [("aws_iam_role.a", "none")]


def test_a_template_of_inputs_is_no_new_key_and_a_broken_file_is_an_error(change, tmp_path):
    base = {"main.tf": BY_NAME, "a.tfvars": "all = {}\n", "template.tfvars": "{% for x %}"}
    renamed = {"main.tf": BY_NAME.replace("all", "things"), "a.tfvars": "things = {}\n"}
    assert change(base, renamed).findings == []
    (tmp_path / "repo/a.tfvars").write_text("things = {\n")
    assert [error.path for error in codemods.check(tmp_path / "repo").errors] == ["a.tfvars"]


@pytest.mark.parametrize("more", ["lifecycle {\nignore_changes = all\n}", 'source = "seed.json"'])
def test_a_new_type_may_write_over_what_changed_since(change, more):
    lines = ('bucket = "a"', 'key = "b"', more)
    types = ("aws_s3_bucket_object", "aws_s3_object")
    result = change(*(main(block(f'resource "{kind}" "o"', *lines)) for kind in types))
    assert verdicts(result) == [("aws_s3_object.o", "unsafe")]


def test_each_instance_of_a_new_type_is_accounted_for(change):
    def domains(kind, keys):
        return block(
            f'resource "{kind}" "d"', f"for_each = toset({keys})", "domain_name = each.key"
        )

    old, new = "aws_elasticsearch_domain", "aws_opensearch_domain"
    first = block("import", f'to = {new}.d["a"]', 'id = "a"')
    edits = main(domains(new, '["a", "b"]'), first)
    result = change(main(domains(old, '["a", "b", "c"]')), edits, codemods.diff, unsafe_fixes=True)
    assert result.patch.count(b"+import {") == 1 and b'+  id = "b"' in result.patch


def role(name):
    return block(f'resource "aws_iam_role" "{name}"', f'name = "{name}"')


def cluster(role_name):
    return block('resource "aws_eks_cluster" "c"', f"role_arn = aws_iam_role.{role_name}.arn")


def named_after(kind, *lines):
    return block(f'resource "{kind}" "r"', *lines) + bucket(f'bucket = "a-${{{kind}.r.id}}"')


GUARD = "lifecycle {\nprevent_destroy = true\n}"
INTO_REMOTE = moved("aws_s3_bucket.b", "module.m.aws_s3_bucket.this[0]")
S3_MODULE = 'source = "terraform-aws-modules/s3-bucket/aws"'
STORAGE = 'resource "azurerm_storage_account" "a"'


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (role("a") + role("b") + cluster("a"), role("b") + cluster("b"), "finding"),
        (role("a") + cluster("a"), role("b") + cluster("b"), "finding"),
        (
            named_after("terraform_data", "input = 1"),
            named_after("terraform_data", "input = 2"),
            "",
        ),
        (named_after("random_pet"), named_after("random_id"), "finding"),
        (named_after("random_string"), named_after("random_string", "lower = true"), "note"),
        (named_after("random_pet"), named_after("random_pet", "keepers = { a = 1 }"), "finding"),
        (thing("triggers_replace = 1", GUARD), thing("triggers_replace = 2"), "finding"),
        (thing("input = 1", GUARD), thing("input = 2"), "note"),
        (thing("input = 1", GUARD), thing("input = 2", GUARD), ""),
        (LEDGER, block('module "m"', S3_MODULE, 'bucket = "other"') + INTO_REMOTE, "finding"),
        (LEDGER, block('module "m"', S3_MODULE, 'bucket = "ledger"') + INTO_REMOTE, ""),
        (call("db", "vendor//postgres"), "", "finding"),
        (
            call("db", "vendor//postgres"),
            call("db", "vendor//postgres", "use_azure = false"),
            "note",
        ),
        *(
            (block(STORAGE, 'account_replication_type = "LRS"'), block(STORAGE, new), said)
            for new, said in [
                ('account_replication_type = "ZRS"', "finding"),
                ('account_replication_type = "GRS"', ""),
            ]
        ),
    ],
)
def test_what_an_edit_elsewhere_does(change, old, new, said):
    result = change(main(old), main(new))
    assert ["finding"] * len(result.findings) + ["note"] * len(notes(result)) == [said] * bool(said)


@pytest.mark.parametrize("stale", ["", "no_longer_declared = true\n"])
def test_a_file_that_is_named_after_its_root_deploys_it(change, stale):
    code = variable("env") + variable("use") + bucket('bucket = "${var.env}-${var.use}"')
    base = {
        "roots/store/main.tf": BACKEND + code,
        "roots/other/main.tf": BACKEND,
        "roots/vars/prod/common.tfvars": 'env = "prod"\nteam = "a"\nowner = "b"\n',
        "roots/vars/prod/store.tfvars": f'use = "logs"\n{stale}',
    }
    [found] = change(base, {"roots/vars/prod/store.tfvars": f'use = "log"\n{stale}'}).findings
    assert 'prod/store.tfvars: bucket goes from "prod-logs" to "prod-log"' in found.message


@pytest.mark.parametrize("test", ["== null", '== ""'])
@pytest.mark.parametrize(("given", "findings"), [('"${var.env}-own"', 0), ("var.env", 1)])
def test_a_template_is_never_empty(change, test, given, findings):
    def child(fallback):
        name = f'bucket = var.name {test} ? "{fallback}" : var.name'
        return {"store/main.tf": variable("name") + bucket(name)}

    root = main(BACKEND, variable("env"), call("store", "store", f"name = {given}"))
    assert len(change(root | child("a"), child("b")).findings) == findings


@pytest.mark.parametrize(("name", "findings"), [('"gatekeeper"', 0), ("lower(data.x_y.z.name)", 1)])
def test_a_new_call_whose_resource_has_another_name_took_nothing_over(change, name, findings):
    old = block('resource "helm_release" "a"', 'name = "kyverno"', 'chart = "kyverno"')
    new = block('resource "helm_release" "b"', f"name = {name}", "wait = false", "timeout = 9")
    edits = main(call("policy", "policy")) | {"policy/main.tf": new}
    assert len(change(main(old), edits).findings) == findings


THIS = "aws_s3_bucket.this[0]"


@pytest.mark.parametrize(
    ("new", "target"),
    [
        (block('module "m"', S3_MODULE, "count = 1"), f"module.m[0].{THIS}"),
        (block('module "n"', S3_MODULE), f"module.n.{THIS}"),
        (LEDGER, "aws_s3_bucket.b"),
    ],
)
def test_a_remote_call_that_is_emptied_piece_by_piece_gets_a_note(change, new, target):
    old = block('module "m"', S3_MODULE)
    result = change(main(old), main(new, moved(f"module.m.{THIS}", target)))
    [note] = notes(result)
    assert result.findings == [] and "whatever the moved blocks leave in module.m" in note


def test_an_older_move_out_of_a_remote_call_does_not_excuse_its_deletion(change):
    older = moved("module.m.aws_iam_role.r", "aws_iam_role.r") + role("r")
    result = change(main(block('module "m"', S3_MODULE), older), main(older))
    assert verdicts(result) == [("module.m", "none")]


def test_a_call_is_not_moved_beside_an_older_move_of_its_contents(change):
    older = moved(f"module.m.{THIS}", f"module.m[0].{THIS}")
    old, new = (block('module "m"', S3_MODULE, *x) for x in (["count = 1"], []))
    [found] = change(main(old, older), main(new, older)).findings
    assert found.fix == "none" and f"while module.m.{THIS} has a moved block" in found.reason


def test_nor_beside_one_that_its_caller_makes(change):
    root = BACKEND + call("c", "c")
    move = moved(f"module.c.module.m.{THIS}", f"module.c.module.n.{THIS}")
    old, new = ({"c/main.tf": block(f'module "{name}"', S3_MODULE)} for name in "mn")
    assert verdicts(change(main(root) | old, main(root, move) | new)) == [("module.n", "none")]


def test_a_name_that_reads_other_keys_is_not_said_to_go_from_one_text_to_the_same(change):
    def code(*more):
        names = f"for_each = toset(concat(data.x_y.z.names, {list(more)}))".replace("'", '"')
        return main(BACKEND, bucket(names, 'bucket = "a-${each.key}"'))

    [note] = notes(change(code("a"), code("a", "b")))
    assert 'bucket is still "a-${each.key}", but what that reads has changed' in note
