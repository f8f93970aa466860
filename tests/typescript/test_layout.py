"""Which files are a program's, which one Pulumi runs, and which one an import means."""

import pytest

from codemods.typescript.folders import Folders
from tests.typescript.projects import GRANT, program, project_of

COMPILED = f'"use strict";\nObject.defineProperty(exports, "__esModule", {{}});\n{GRANT}'


def empty(*paths):
    return dict.fromkeys(paths, "")


def compiler(**options):
    return {"compilerOptions": options}


@pytest.mark.parametrize(
    ("settings", "files", "entry"),
    [
        ("", empty("index.ts", "index.js"), "index.ts"),
        ("", empty("index.js"), "index.js"),
        ("", empty("index.mjs"), "index.mjs"),
        ("", empty("other.ts"), None),
        ("main: src\n", empty("index.ts", "src/index.ts"), "src/index.ts"),
        ("main: ./src/\n", empty("src/index.ts"), "src/index.ts"),
        ("main: app.cts\n", empty("index.ts", "app.cts"), "app.cts"),
        ("main: bin/index.js\n", empty("index.ts"), "index.ts"),
        ("main: src\n", {"src/package.json": {"main": "up.ts"}, "src/up.ts": ""}, "src/up.ts"),
        ("", {"package.json": {"main": "src/up"}} | empty("index.ts", "src/up.ts"), "src/up.ts"),
        ("", {"package.json": {"main": "index.js"}, "index.ts": ""}, "index.ts"),
        ("", {"package.json": {"main": "gone.js"}, "index.ts": ""}, "index.ts"),
        ("", {"package.json": {"main": "."}, "index.ts": ""}, "index.ts"),
        ("", {"package.json": {"main": 3}, "index.ts": ""}, "index.ts"),
        ("", {"package.json": {"exports": {".": {"import": "./up.mjs"}}}, "up.mts": ""}, "up.mts"),
        (
            "main: made/up.js\n",
            {"tsconfig.json": compiler(outDir="made", rootDir="code")}
            | empty("made/up.js", "code/up.ts"),
            "code/up.ts",
        ),
        (
            "main: dist/up.js\n",
            {"dist/up.js": COMPILED, "src/up.ts": ""},
            "src/up.ts",
        ),
    ],
)
def test_the_entry(tmp_path, settings, files, entry):
    assert project_of(tmp_path, program("", settings) | files).memo(Folders).entry("") == entry


LIBRARY = {"lib/package.json": {"name": "@acme/lib", "main": "dist/index.js"}} | empty(
    "lib/src/index.ts", "lib/src/site.ts"
)
WORKSPACE = {"package.json": {"workspaces": ["app", "lib"]}}


def needs(version):
    return LIBRARY | {"app/package.json": {"dependencies": {"@acme/lib": version}}}


@pytest.mark.parametrize(
    ("specifier", "files", "path"),
    [
        ("./a", empty("app/a.ts", "app/a.js", "app/a/index.ts"), "app/a.ts"),
        ("./a/", empty("app/a.ts", "app/a/index.ts"), "app/a/index.ts"),
        ("./a.js", empty("app/a.ts"), "app/a.ts"),
        ("./a.mjs", empty("app/a.mts", "app/a.ts"), "app/a.mts"),
        ("./a.cjs", empty("app/a.cjs", "app/a.ts"), "app/a.cjs"),
        ("./a.config", empty("app/a.ts", "app/a.config.ts"), "app/a.config.ts"),
        ("./a", empty("app/a.d.ts", "app/a.js"), "app/a.js"),
        ("./a.json", empty("app/a.json", "app/a.ts"), "app/a.json"),
        ("./a", empty("app/a.json", "app/a.ts"), "app/a.ts"),
        ("./a", empty("app/a.json"), "app/a.json"),
        ("..", empty("index.ts"), "index.ts"),
        ("../../a", empty("a.ts"), None),
        ("./node_modules/a", empty("app/node_modules/a/index.js"), None),
        ("a", empty("app/a.ts"), None),
        ("a", {"app/tsconfig.json": compiler(baseUrl="."), "app/a.ts": ""}, "app/a.ts"),
        (
            "@/deep/a",
            {"app/tsconfig.json": compiler(paths={"@/*": ["x/*"], "@/deep/*": ["no/*", "y/*"]})}
            | empty("app/x/deep/a.ts", "app/y/a.ts"),
            "app/y/a.ts",
        ),
        (
            "@lib/a",
            {
                "app/tsconfig.json": '\ufeff{ // ours\n "extends": "../base", /* x */ }',
                "base.json": '{"compilerOptions": {"paths": {"@lib/*": ["./lib/*",],},},}',
                "lib/a.ts": "",
            },
            "lib/a.ts",
        ),
        (
            "@lib/a",
            {
                "app/tsconfig.json": {"extends": ["./tsconfig.json", "../one.json", "../two.json"]},
                "one.json": compiler(baseUrl="lib", paths={"@lib/*": ["old/*"]}),
                "two.json": compiler(paths={"@lib/*": ["new/*"]}),
            }
            | empty("lib/old/a.ts", "lib/new/a.ts"),
            "lib/new/a.ts",
        ),
        (
            "~/a",
            WORKSPACE
            | {
                "app/tsconfig.json": {"extends": "@acme/config/base.json"},
                "lib/package.json": {"name": "@acme/config"},
                "lib/base.json": compiler(paths={"~/*": ["${configDir}/src/*"]}),
                "app/src/a.ts": "",
            },
            "app/src/a.ts",
        ),
        (
            "#a",
            {"app/package.json": {"imports": {"#*": "./x/*.js"}}, "app/x/a.ts": ""},
            "app/x/a.ts",
        ),
        ("#a", {"app/package.json": {"imports": {"#a": "#a"}}}, None),
        ("@acme/lib", needs("file:../lib"), "lib/src/index.ts"),
        ("@acme/lib", needs("link:../lib"), "lib/src/index.ts"),
        ("@acme/lib", needs("../lib"), "lib/src/index.ts"),
        ("@acme/lib", needs("workspace:^"), "lib/src/index.ts"),
        ("@acme/lib", needs("^1.0.0") | WORKSPACE, "lib/src/index.ts"),
        ("@acme/lib", needs("^1.0.0"), None),
        (
            "@acme/lib",
            needs("^1.0.0") | {"pnpm-workspace.yaml": "packages: ['*']"},
            "lib/src/index.ts",
        ),
        ("@acme/lib", needs("*") | empty("lib/dist/index.js"), "lib/src/index.ts"),
        ("./lib", empty("app/index.ts", "app/lib/index.js"), "app/lib/index.js"),
        ("@acme/lib/site", needs("*") | WORKSPACE, "lib/src/site.ts"),
        ("@acme/lib/dist/site", needs("*") | WORKSPACE, "lib/src/site.ts"),
        (
            "@acme/lib/web",
            needs("*")
            | {"lib/package.json": {"name": "@acme/lib", "exports": {"./web": "./dist/site.js"}}},
            "lib/src/site.ts",
        ),
    ],
)
def test_an_import(tmp_path, specifier, files, path):
    folders = project_of(tmp_path, program("app") | files).memo(Folders)
    assert folders.module_path(specifier, "app/index.ts") == path


SDK = "// *** WARNING: this file was generated by a tool. ***\nexport function getVersion() {}\n"


@pytest.mark.parametrize(
    "files",
    [
        {"node_modules/x/index.js": GRANT},
        {"index.js": GRANT, "index.d.ts": GRANT},
        {"tsconfig.json": compiler(outDir="bin"), "bin/index.js": GRANT},
        {".gitignore": "dist/\n", "dist/index.js": GRANT},
        {"lib/index.js": COMPILED},
        {"app.min.js": GRANT},
        {"bundle.js": GRANT + "__webpack_require__(1);\n"},
        {"site/app.js": "document.title = 'pulumi';\n"},
        {"sdks/x/utilities.ts": SDK, "sdks/x/storage/bucket.ts": GRANT},
        program("inner") | {"inner/index.ts": GRANT},
    ],
)
def test_what_is_no_part_of_a_program(tmp_path, files):
    own = {
        "index.ts": 'import "./names";\nimport "./data.json";\n',
        "names.ts": "",
        "unused.ts": GRANT,
    }
    folders = project_of(tmp_path, program() | own | files | {"data.json": {}}).memo(Folders)
    assert folders.files_of("") == sorted(own)


@pytest.mark.parametrize(
    "line",
    [
        'import { a } from "./a";',
        "export*from'./a'",
        'import {\n  a, // from "x"\n} from /* here */ "./a";',
        'import a = require("./a");',
        "const a = require(\n  `./a`\n);",
        'await import("./a");',
        "require(`./${name}`);",
        'require("./" + name);',
    ],
)
def test_each_form_of_import_brings_a_file_in(tmp_path, line):
    folders = project_of(tmp_path, program() | {"index.ts": line, "a.ts": ""}).memo(Folders)
    assert folders.files_of("") == ["a.ts", "index.ts"]


def test_a_library_is_its_package_or_else_its_folder(tmp_path):
    files = {"lib/package.json": {}, "lib/a/x.ts": GRANT, "lib/index.ts": 'export * from "./a/x";'}
    files |= {"loose/x.js": GRANT, "web/package.json": {}, "web/index.ts": "export {};"}
    folders = project_of(tmp_path, files).memo(Folders)
    assert {unit: folders.files_of(unit) for unit in folders.units} == {
        "lib": ["lib/a/x.ts", "lib/index.ts"],
        "loose": ["loose/x.js"],
    }
