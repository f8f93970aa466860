"""Extraction knows no provider: here it moves an ECS cluster's settings, which no rule does."""

import msgspec
import pytest

import hcl_rewrite as hcl
from codemods.catalogue.shapes import Shape
from codemods.terraform.extraction.extract import Extraction
from codemods.terraform.names import Names
from tests.support.model import module_in, patched
from tests.support.terraform import Workspace

STRATEGY = "default_capacity_provider_strategy"
FIELDS = [{"is": "field", "name": name} for name in ("capacity_provider", "weight")]
ROWS = {
    "capacity_providers": {
        "exists": {"has": {"capacity_providers": "value"}},
        "body": [{"is": "field", "name": "capacity_providers"}],
    },
    STRATEGY: {
        "exists": {"has": {STRATEGY: "block"}},
        "body": [
            {"is": "each", "name": STRATEGY, "many": True, "source_many": True, "body": FIELDS}
        ],
    },
}
BEFORE = """\
variable "weights" { type = map(number) }

resource "aws_ecs_cluster" "main" {
  for_each = toset(["a", "b"])

  name               = each.key
  capacity_providers = ["FARGATE", "FARGATE_SPOT"] # both kinds

  # Cheap first.
  dynamic "default_capacity_provider_strategy" {
    for_each = var.weights
    iterator = kind
    content {
      capacity_provider = kind.key
      weight            = kind.value
    }
  }
}
"""
AFTER = """\
variable "weights" { type = map(number) }

resource "aws_ecs_cluster" "main" {
  for_each = toset(["a", "b"])

  name = each.key
}

resource "aws_ecs_cluster_capacity_providers" "main" {
  for_each = toset(["a", "b"])

  cluster_name       = aws_ecs_cluster.main[each.key].name
  capacity_providers = ["FARGATE", "FARGATE_SPOT"] # both kinds

  # Cheap first.
  dynamic "default_capacity_provider_strategy" {
    for_each = var.weights
    iterator = kind

    content {
      capacity_provider = kind.key
      weight            = kind.value
    }
  }
}
"""


def test_another_resource_than_a_bucket(tmp_path):
    module = module_in(tmp_path, {"main.tf": BEFORE})
    [cluster] = module.resources()
    shapes = msgspec.convert(ROWS, dict[str, Shape])
    kind, link = "aws_ecs_cluster_capacity_providers", ("cluster_name", "name")
    move = Extraction(module, cluster, kind, shapes, link, Names(module))
    edits = [edit for argument in shapes for edit in move.removal(argument)]
    edits += hcl.add_after(cluster, *move.blocks())
    assert patched({"main.tf": BEFORE}, edits) == {"main.tf": AFTER}
    assert not any(move.caveats)


@pytest.mark.engines
def test_the_provider_takes_the_result(tmp_path):
    workspace = Workspace(tmp_path)
    workspace.load({"main.tf": AFTER})
    assert workspace.validate() == []
