"""The commands on whole Node.js projects: paths, comments, broken files, the base and the bot."""

import subprocess

import pytest

from tests.support.cli import COMMAND, findings, read_tree, stackmend
from tests.support.git import Repo
from tests.typescript.projects import BUCKET, CURED, GRANT, as_text, program, written

APP = program("app") | {"app/package.json": {"dependencies": {"@pulumi/aws": "^7.0.0"}}}
REQUIRED = GRANT.replace('import * as gcp from "@pulumi/gcp"', 'const gcp = require("@pulumi/gcp")')


def places(root, *arguments):
    return [(each["path"], each["rule"]) for each in findings(root, *arguments)]


def paths(root, *arguments):
    return [path for path, _ in places(root, *arguments)]


def test_a_legacy_bucket_is_found_through_a_re_export(tmp_path):
    files = program("app") | {
        "package.json": {"dependencies": {"@pulumi/aws": "6.50.0"}},
        "lib/index.ts": 'export { s3 } from "@pulumi/aws";\n',
        "app/index.ts": 'import { s3 } from "../lib";\n\nconst b = new s3.Bucket("b");\n'
        'new s3.BucketPolicy("p", { bucket: b.id, policy: "{}" });\n'
        'new s3.BucketLoggingV2("l", { bucket: b.id, targetBucket: "t", targetPrefix: "p" });\n',
    }
    assert places(written(tmp_path, files)) == [("app/index.ts", "pulumi-s3-ignore-changes")]


def test_another_cloud_s_bucket_asks_for_no_version_of_aws(tmp_path):
    code = 'import * as gcp from "@pulumi/gcp";\n\nnew gcp.storage.Bucket("b", {});\n'
    root = written(tmp_path, program() | {"index.ts": code})
    done = subprocess.run([*COMMAND, "check"], cwd=root, capture_output=True, text=True, check=True)
    assert "pulumi-aws" not in done.stdout + done.stderr


def test_each_ending_is_fixed_with_no_other_program_on_the_path(tmp_path):
    files = dict.fromkeys(("a.ts", "b.mts", "c.cts", "d.mjs"), GRANT)
    files |= dict.fromkeys(("e.js", "f.cjs"), REQUIRED)
    subprocess.run([*COMMAND, "fix"], cwd=written(tmp_path, files), env={"PATH": ""}, check=True)
    for name, text in files.items():
        assert (tmp_path / name).read_text() == CURED.replace(GRANT[:34], text.split(";")[0])


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text.rstrip(),
        lambda text: text.replace("  ", "\t"),
        lambda text: "#!/usr/bin/env node\n// Größe 😀\n" + text,
    ],
)
def test_a_file_keeps_its_form(tmp_path, saved):
    stackmend(written(tmp_path, program() | {"index.ts": saved(GRANT)}), "fix")
    assert read_tree(tmp_path)["index.ts"] == saved(CURED).encode()


def test_what_is_installed_or_compiled_is_left_alone_even_if_it_is_named(tmp_path):
    others = {"app/node_modules/x/index.js": REQUIRED, "app/bin/index.js": REQUIRED}
    others |= {
        "app/index.js": REQUIRED,
        "app/tsconfig.json": '{"compilerOptions":{"outDir":"bin"}}',
    }
    Repo.create(tmp_path, as_text(APP | others | {"app/index.ts": GRANT}))
    assert paths(tmp_path) == ["app/index.ts"]
    assert paths(tmp_path, *others) == []


def test_paths_and_excludes_choose_the_files(tmp_path):
    code = {"app/index.ts": 'import "./a";\nimport "./b";\n', "app/a.ts": GRANT}
    Repo.create(tmp_path, as_text(APP | code | {"app/b.ts": GRANT.replace("reader", "other")}))
    assert paths(tmp_path, "app/b.ts") == ["app/b.ts"]
    assert paths(tmp_path, "--exclude", "b.ts") == ["app/a.ts"]
    assert paths(written(tmp_path, {"stackmend.toml": 'exclude = ["a.ts"]\n'})) == ["app/b.ts"]


def test_an_application_is_no_pulumi_code_and_may_be_broken(tmp_path):
    web = {"web/package.json": "{", "web/index.ts": "export const = ;", "web/old.js": b"\xe9"}
    done = stackmend(written(tmp_path, web), "check")
    assert done.status == 0 and done.err.startswith("No Terraform or Pulumi code was found")
    shipped = {path.replace("web/", "app/web/"): text for path, text in web.items()}
    assert paths(written(tmp_path, APP | shipped | {"app/index.ts": GRANT})) == ["app/index.ts"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("index.ts", GRANT + "const = 1;\n", "app/index.ts:8: syntax error"),
        ("index.ts", GRANT.encode() + b"// caf\xe9\n", "app/index.ts:8: byte 0xe9 is not valid"),
        ("package.json", '{\n"main": "a.ts",}', "app/package.json:2: invalid JSON"),
        ("tsconfig.json", '/* a\nb */ {\n"extends" "a"}', "app/tsconfig.json:3: invalid JSON"),
    ],
)
def test_a_broken_file_is_named_and_the_other_programs_are_fixed(tmp_path, name, text, message):
    other = program("other") | {"other/index.ts": GRANT, "other/tsconfig.json": "// Nothing.\n"}
    done = stackmend(
        written(tmp_path, APP | other | {"app/index.ts": GRANT} | {f"app/{name}": text}), "fix"
    )
    assert done.status == 2 and message in done.err
    assert (tmp_path / "other/index.ts").read_text() == CURED


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("package.json", r'{"main": "\u0000", "imports": {"#a": "./\ud800/a"}}'),
        ("tsconfig.json", r'{"extends": "./\u0000/a", "compilerOptions": {"baseUrl": "\u0000"}}'),
        (".prettierrc", '{"tabWidth": 99999999999}'),
    ],
)
def test_a_setting_that_can_mean_nothing_is_passed_over(tmp_path, name, text):
    code = f'import "#a";\nimport "./\\0/b";\n{GRANT}'
    stackmend(written(tmp_path, APP | {"app/index.ts": code, f"app/{name}": text}), "fix")
    assert "deleteBeforeReplace: true" in (tmp_path / "app/index.ts").read_text()


@pytest.mark.parametrize("comment", ["// {}", "/* {} */", "/** {} */"])
def test_the_comments(tmp_path, comment):
    ignoring = comment.format("stackmend: ignore[pulumi-iam] on purpose")
    repo = Repo.create(tmp_path, as_text(APP | {"app/index.ts": BUCKET}))
    repo.write({"app/index.ts": GRANT.replace("new", f"{ignoring}\nnew")})
    assert places(tmp_path) == [("app/index.ts", "pulumi-data-loss")]
    with (tmp_path / "app/index.ts").open("a") as file:
        file.write(comment.format("stackmend: allow-delete[logs] it is empty"))
    assert places(tmp_path) == []


def test_new_only_leaves_out_what_the_base_had_under_another_name(tmp_path):
    repo = Repo.create(tmp_path, as_text(APP | {"app/index.js": GRANT}))
    added = GRANT.partition("\n")[2].replace("reader", "other").replace("logs", "site")
    repo.commit({"app/index.js": None, "app/index.ts": GRANT + added})
    found = findings(tmp_path, "--base", "HEAD~", "--new-only")
    assert [(each["path"], each["line"]) for each in found] == [("app/index.ts", 9)]


NAMED = BUCKET.replace('"logs"', "name").replace("\n\n", '\nimport { name } from "FROM";\n')
LOGS, SITE = (f'export const name = "{name}";\n' for name in ("logs", "site"))


def aliasing(target):
    return {"compilerOptions": {"paths": {"names": [target]}}}


@pytest.mark.parametrize(
    ("specifier", "before", "change"),
    [
        ("./names", {"app/names.ts": LOGS}, {"app/names.ts": SITE}),
        ("../shared/names", {"shared/names.js": LOGS}, {"shared/names.js": SITE}),
        ("./names.json", {"app/names.json": {"name": "logs"}}, {"app/names.json": {"name": "b"}}),
        (
            "names",
            {"app/tsconfig.json": aliasing("./a.ts"), "app/a.ts": LOGS, "app/b.ts": SITE},
            {"app/tsconfig.json": aliasing("./b.ts")},
        ),
        (
            "@acme/names",
            {
                "package.json": {"workspaces": ["*"]},
                "names/package.json": {"name": "@acme/names", "main": "dist/index.js"},
                "names/src/index.ts": LOGS,
            },
            {"names/src/index.ts": SITE},
        ),
    ],
)
def test_a_change_in_another_file_reaches_the_program(tmp_path, specifier, before, change):
    files = APP | before | {"app/index.ts": NAMED.replace("FROM", specifier)}
    Repo.create(tmp_path, as_text(files)).write(as_text(change))
    for arguments in ([], ["--whole-change"], [*change]):
        assert places(tmp_path, *arguments) == [("app/index.ts", "pulumi-rename-alias")], arguments


@pytest.mark.parametrize(
    "change",
    [
        {"app/store.ts": None, "app/index.ts": ""},
        {"app/index.ts": ""},
        {"app/store.ts": ""},
        {"app/package.json": {"main": "other.ts"}},
        program("app", "main: other.ts\n"),
    ],
)
def test_the_hook_sees_a_file_that_is_no_longer_run(tmp_path, change):
    code = {"app/index.ts": 'import "./store";\n', "app/store.ts": BUCKET, "app/other.ts": ""}
    Repo.create(tmp_path, as_text(APP | code)).write(as_text(change))
    assert [rule for _, rule in places(tmp_path, "--whole-change")] == ["pulumi-data-loss"]


def test_the_bot_offers_the_patch(tmp_path):
    repo = Repo.create(
        tmp_path, as_text(APP | {"app/index.ts": GRANT, ".gitignore": "node_modules"})
    )
    repo.write({"app/node_modules/x/index.js": REQUIRED, "app/draft.ts": GRANT})
    done = stackmend(tmp_path, "pr", "--dry-run", "--base", "HEAD")
    assert done.status == 0, done.err
    assert "+}, { deleteBeforeReplace: true });" in done.out
    assert done.out.count("+++ b/") == 1 and "delete_before_replace" not in done.out
