"""An option is added to each form that options take, and those that were there stay in force."""

import pytest

from codemods.engine.findings import Declined
from codemods.pulumi.new_code import Constant, Verbatim
from tests.support.cli import write_tree
from tests.support.node import recorded, type_errors
from tests.typescript.changes import PROJECT, package
from tests.typescript.editing import Case

QUEUE = 'new aws.sqs.Queue("q", {}'
TOPICS = 'const a = new aws.sns.Topic("q-a");\nconst b = new aws.sns.Topic("q-b");\n'
THEIRS = '{ ignoreChanges: ["tags"] }'


def flag(editor, resource):
    editor.add_option(resource, "protect", Constant(True))


def first(editor, resource):
    editor.add_option(resource, "delete_before_replace", Constant(True))


def entry(editor, resource):
    editor.add_option(resource, "ignore_changes", [Constant("policy")])


def wait(editor, resource):
    editor.add_option(resource, "depends_on", [Verbatim("b")])


def given(change, options, above=""):
    return Case(change, f"{TOPICS * (change is wait)}{above}\n{QUEUE}, {options});")


def passed(change, options, parameter="opts?: pulumi.CustomResourceOptions", value=THEIRS):
    body = f"function make({parameter}) {{\n  {QUEUE}, {options});\n}}\nmake({value});"
    return Case(change, TOPICS * (change is wait) + body, others={".prettierrc": "printWidth: 120"})


def own(parameters, call, change=flag):
    return Case(
        change,
        f"""
class Store extends pulumi.ComponentResource {{
  constructor({parameters}) {{
    super("x:y:Store", name, {{}}, opts);
  }}
}}
{call}
""",
    )


def merged(options, ours='{ ignoreChanges: ["policy"] }'):
    return f"«¦pulumi.mergeOptions(»{options}«¦, {ours})»"


OPTIONS = "pulumi.ComponentResourceOptions"
CASES = {
    "missing": Case(flag, f"{QUEUE}«¦, {{ protect: true }}»);"),
    "no arguments": Case(flag, 'new aws.sqs.Queue("q"«¦, {}, { protect: true }»);'),
    "undefined": given(flag, "«undefined¦{ protect: true }»"),
    "empty": given(entry, '{«¦ ignoreChanges: ["policy"] »}'),
    "literal": given(flag, "{ retainOnDelete: true«¦, protect: true» }"),
    "unset": given(flag, "{ protect: «undefined¦true» }"),
    "as": given(flag, "{ retainOnDelete: true«¦, protect: true» } as pulumi.ResourceOptions"),
    "satisfies": given(entry, '{ ignoreChanges: ["tags"«¦, "policy"»] } satisfies object'),
    "satisfies a type without it": given(
        flag, "«¦{ ...(»{ id: undefined } satisfies { id?: string }«¦), protect: true }»"
    ),
    "satisfies the options of any resource": given(
        first, "«¦{ ...(»{} satisfies pulumi.ResourceOptions«¦), deleteBeforeReplace: true }»"
    ),
    "satisfies those of a custom one": given(
        first, "{«¦ deleteBeforeReplace: true »} satisfies pulumi.CustomResourceOptions"
    ),
    "as a type without it": given(
        entry, '«¦{ ...(»{} as { id: string }«¦), ignoreChanges: ["policy"] }»'
    ),
    "satisfies a type with it": given(
        flag, "{«¦ protect: true »} satisfies O", "type O = { protect?: boolean };"
    ),
    "satisfies a narrower type": given(
        entry, merged(f"{THEIRS} satisfies O"), 'type O = { ignoreChanges: "tags"[] };'
    )._replace(others={".prettierrc": "printWidth: 120"}),
    "a list that takes it": given(entry, '{ ignoreChanges: ["tags"«¦, "policy"»] as string[] }'),
    "a list that doesn't": given(
        entry, '{ ignoreChanges: «¦[...(»["tags"] satisfies "tags"[]«¦), "policy"]» }'
    ),
    "required": passed(
        flag,
        "«o¦{ ...o, protect: o.protect ?? true }»",
        "o: { protect: boolean | undefined }",
        "{ protect: undefined }",
    ),
    "required, spread": passed(
        flag,
        "{ ...o«¦, protect: o.protect ?? true» }",
        "o: Required<pulumi.ResourceOptions>",
        "{} as any",
    ),
    "required, and not to be read": given(
        flag,
        "«¦pulumi.mergeOptions({ protect: true }, »o()«¦)»",
        'const o = (): { protect: boolean } => JSON.parse("{}");',
    ),
    "as const": given(
        entry, '«¦{ ...(»{ protect: true } as const«¦), ignoreChanges: ["policy"] }»'
    ),
    "shared": given(flag, "«o¦{ ...o, protect: true }»", f"const o = {THEIRS};"),
    "shared, unset": given(
        flag, "«o¦{ ...o, protect: true }»", "const o = { protect: undefined };"
    ),
    "shared, and given a list by a function": given(
        entry,
        merged("o"),
        "const o: pulumi.ResourceOptions = {};\n"
        'const add = (x: pulumi.ResourceOptions) => (x.ignoreChanges = ["tags"]);\nadd(o);',
    ),
    "shared, no list": given(
        entry, '«o¦{ ...o, ignoreChanges: ["policy"] }»', "const o = { protect: true };"
    ),
    "shared list": given(entry, merged("o"), f"const o = {THEIRS};"),
    "changed later": given(
        entry, merged("o"), 'const o: pulumi.ResourceOptions = {};\no.ignoreChanges = ["tags"];'
    ),
    "parameter": passed(flag, "«opts¦{ protect: true, ...opts }»"),
    "parameter, list": passed(entry, merged("opts")),
    "parameter, nothing passed": passed(entry, merged("opts!"), value=""),
    "spread": passed(flag, "{ «¦protect: true, »...opts, retainOnDelete: true }"),
    "spread, list": passed(
        entry,
        '{ ...o«¦, ignoreChanges: [...(o?.ignoreChanges ?? []), "policy"]» }',
        "o?: pulumi.CustomResourceOptions",
    ),
    "spread, never undefined": passed(
        entry,
        '{ ...o«¦, ignoreChanges: [...(o.ignoreChanges ?? []), "policy"]» }',
        "o: pulumi.ResourceOptions = {}",
    ),
    "spread of another type": passed(entry, merged("{ ...o }"), "o: object"),
    "spread over the list": passed(
        entry, merged("{ ignoreChanges, ...o }"), "o: object, ignoreChanges = []"
    ),
    "list over the spread": passed(entry, '{ ...opts, ignoreChanges: ["name"«¦, "policy"»] }'),
    "spread under a test": given(
        flag, "{ ...(process.pid ? { id: undefined } : {})«¦, protect: true» }"
    ),
    "choice": given(flag, f"«¦{{ protect: true, ...(»process.pid ? {THEIRS} : {{}}«¦) }}»"),
    "merged": passed(flag, "pulumi.mergeOptions({«¦ protect: true »}, opts)"),
    "merged, ours last": passed(flag, "«¦{ protect: true, ...»pulumi.mergeOptions(opts, {})«¦ }»"),
    "merged, list": passed(entry, 'pulumi.mergeOptions(opts, {«¦ ignoreChanges: ["policy"] »})'),
    "shorthand": given(
        entry,
        '{ ignoreChanges«¦: [...ignoreChanges, "policy"]» }',
        'const ignoreChanges = ["tags"];',
    ),
    "optional list": passed(
        entry,
        '{ ignoreChanges: «list¦[...(list ?? []), "policy"]» }',
        "list?: string[]",
        '["tags"]',
    ),
    "waits for a list": given(wait, "{ dependsOn: [a«¦, b»] }"),
    "waits for one": given(wait, "{ dependsOn: «a¦[a, b]» }"),
    "waits for an Output": given(
        wait, merged("{ dependsOn: all }", "{ dependsOn: [b] }"), "const all = pulumi.output([a]);"
    ),
    "waits, spread": passed(
        wait, merged("{ ...opts }", "{ dependsOn: [b] }"), value="{ dependsOn: a }"
    ),
    "component": own(
        f"name: string, size = 1, opts?: {OPTIONS}",
        'new Store("q"«¦, undefined, { protect: true }»);',
    ),
    "component, own type": own(
        f'name: string, opts?: Omit<{OPTIONS}, "id">', 'new Store("q"«¦, { protect: true }»);'
    ),
    "component, type that asks for more": own(
        "name: string, opts: Sized",
        f"interface Sized extends {OPTIONS} {{ size: number }}\n"
        'const o: Sized = { size: 1, ignoreChanges: ["tags"] };\n'
        'new Store("q", «o¦{ ...o, ignoreChanges: [...(o.ignoreChanges ?? []), "policy"] }»);',
        entry,
    ),
    "JavaScript": Case(
        entry,
        """
        const aws = require('@pulumi/aws')
        «¦const pulumi = require('@pulumi/pulumi')
        »
        const m = o => new aws.sqs.Queue('q', {},
          «¦pulumi.mergeOptions(»o«¦, {ignoreChanges: ['policy']})»)
        m({ignoreChanges: ['tags']})
        """,
        "index.js",
    ),
}
REFUSED = {
    "holds the options": Case(
        flag, 'const rest = JSON.parse("[]") as [];\nnew aws.sqs.Queue("q", ...rest);'
    ),
    "takes no options": Case(
        flag, own("name: string", 'new Store("q");').code.replace(", opts", "")
    ),
    "replace the default": own(f"name: string, opts: {OPTIONS} = {THEIRS}", 'new Store("q");'),
    "may have no `protect`": own(
        "name: string, opts?: { parent: pulumi.Resource }", 'new Store("q");'
    ),
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_an_option_is_added(tmp_path, case):
    assert case.edited(tmp_path) == case.side(2)


@pytest.mark.parametrize(("reason", "case"), REFUSED.items(), ids=REFUSED)
def test_an_option_that_has_no_sure_place_is_declined(tmp_path, reason, case):
    with pytest.raises(Declined, match=reason):
        case.edited(tmp_path)


def test_the_sdk_gets_the_option_and_all_that_it_got_before(tmp_path):
    def options(side):
        files = {"Pulumi.yaml": PROJECT, "package.json": package(), "index.ts": ""}
        for number, case in enumerate(CASES.values()):
            code = case.side(side).replace('"q', f'"{number}').replace("'q'", f"'{number}'")
            files[f"{number}-{case.path}"] = code
            files["index.ts"] += f'import "./{number}-index";\n'
        write_tree(tmp_path / str(side), files)
        return {each.name: each for each in recorded(tmp_path / str(side)).resources}

    before, after = options(1), options(2)
    for number, (name, case) in enumerate(CASES.items()):
        old, new = before[str(number)], after[str(number)]
        ours = {
            flag: {"protect": True},
            first: {"delete_before_replace": True},
            entry: {"ignore_changes": [*old.options.get("ignore_changes", ()), "policy"]},
            wait: {"depends_on": [after.get(f"{number}-{x}", new).urn for x in "ab"]},
        }
        assert new.options == old.options | ours[case.change], name
    assert type_errors([tmp_path / "2"]) == {tmp_path / "2": []}
