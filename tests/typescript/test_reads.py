"""Which reads of a resource's outputs are found, by way of a row that renames one."""

import pytest

from tests.support.cli import findings, stackmend, write_tree
from tests.typescript.test_cascades import HEAD, PROJECT

FILES = PROJECT | {"package.json": '{"dependencies": {"@pulumi/aws": "^7.0.0"}}'}
BUILDER = """class Site {
  held = aws.getRegionOutput();
  name = "site";
  a() { return this }
  b() { return this }
}
"""


# READ is the output that gets another name. No other `name` may change.
@pytest.mark.parametrize(
    "code",
    [
        "const { READ: where } = await aws.getRegion();",
        "aws.getRegion().then((x) => x.READ);",
        "aws.getRegionOutput().apply(({ READ: where }) => where);",
        "pulumi.output(aws.getRegion()).READ;",
        "const r = aws.getRegionOutput();\npulumi.all([r, o]).apply(([x, y]) => x.READ + y.name);",
        "const f = (x) => x.READ;\nf(aws.getRegionOutput());",
        BUILDER + "const site = new Site().a().b();\nsite.held.READ + site.name;",
    ],
)
def test_a_read_that_can_be_of_nothing_else_is_renamed(code, tmp_path):
    write_tree(tmp_path, FILES | {"index.ts": HEAD + code.replace("READ", "name") + "\n"})
    assert stackmend(tmp_path, "fix", "--select=pulumi-upgrade").status == 0
    assert (tmp_path / "index.ts").read_text() == HEAD + code.replace("READ", "region") + "\n"


@pytest.mark.parametrize(
    "code",
    [
        "let r = aws.getRegionOutput();\nif (o) r = o;\nr.name;",
        "const f = ({ name }) => name;\nf(aws.getRegionOutput());\nf(o);",
        "const f = (x) => x.name;\nf(aws.getRegionOutput());\nf(o);",
    ],
)
def test_one_that_may_be_of_something_else_is_not_safe(code, tmp_path):
    write_tree(tmp_path, FILES | {"index.ts": HEAD + code + "\n"})
    (found,) = findings(tmp_path, "--select=pulumi-upgrade")
    assert found["fix"] == "unsafe" and "may hold other things" in found["reason"]
