"""How each inline setting becomes its resource, by `Setting.argument`."""

from pathlib import Path

from codemods.catalogue.loading import load_rows
from codemods.catalogue.shapes import Kind, Shape, When

SHAPES = load_rows(Path(__file__).with_name("shapes.yaml"), Shape)

[LOCK_FLAG] = SHAPES["object_lock_configuration"].read_elsewhere
LOCKED = When({f"object_lock_configuration.{LOCK_FLAG}": Kind.VALUE})
