"""The shapes of outputs, from the declaration files of installed SDKs."""

import pytest

from codemods.typescript.declared_types import outputs_of
from tests.support import engines
from tests.support.cli import write_tree

CLUSTER = """\
import * as outputs from "./output";
import * as aws from "@pulumi/aws";
export declare const Size: { readonly Small: "s"; readonly Large: "l" };
export type Size = (typeof Size)[keyof typeof Size];
type Circle = Circle;
export declare class Cluster extends pulumi.ComponentResource {
    readonly size: pulumi.Output<Size | undefined>;
    readonly pools: pulumi.Output<outputs.nodes.Pool[]>;
    readonly labels: pulumi.Output<{ [key: string]: string } | undefined>;
    readonly role: pulumi.Output<aws.iam.Role>;
    readonly circle: pulumi.Output<Circle>;
    readonly absent: pulumi.Output<outputs.Absent>;
}
"""
OUTPUTS = "export declare namespace nodes { interface Pool { count?: number; 'is-up': boolean } }"


@pytest.mark.engines
@pytest.mark.parametrize("major", [5, 7])
def test_each_kind_of_output(major, tmp_path):
    write_tree(tmp_path, {"cluster.d.ts": CLUSTER, "output.d.ts": OUTPUTS})
    (tmp_path / "node_modules").symlink_to(engines.node_modules(major))
    found = outputs_of(tmp_path / "cluster.js", "Cluster")
    assert [each.kind for each in found.values()] == ["choice", "list", "map", "resource", "", ""]
    assert found["size"].choices() == ["s", "l"]
    pool = found["pools"].item().fields()
    assert {name: each.kind for name, each in pool.items()} == {"count": "number", "is-up": "flag"}
    assert found["role"].token() == "aws:iam/role:Role"


def test_a_class_with_no_declarations_has_no_outputs(tmp_path):
    assert outputs_of(tmp_path / "own.js", "Own") == {}
