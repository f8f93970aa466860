"""Small Node.js projects, and the adapter's view of them."""

import json

from codemods.engine.project import Project
from codemods.engine.settings import Settings
from codemods.engine.tree import WorkingTree
from tests.support.cli import write_tree

GRANT = """\
import * as gcp from "@pulumi/gcp";

new gcp.storage.BucketIAMMember("reader", {
  bucket: "logs",
  role: "roles/storage.objectViewer",
  member: "group:ops@example.com",
});
"""
CURED = GRANT.replace("});", "}, { deleteBeforeReplace: true });")
BUCKET = 'import * as aws from "@pulumi/aws";\n\nnew aws.s3.Bucket("logs");\n'


def program(folder="", settings=""):
    return {f"{folder}/Pulumi.yaml".lstrip("/"): f"name: app\nruntime: nodejs\n{settings}"}


def as_text(files):
    """A mapping is written as JSON."""
    return {
        path: json.dumps(each, indent=2) + "\n" if isinstance(each, dict) else each
        for path, each in files.items()
    }


def written(root, files):
    return write_tree(root, as_text(files))


def project_of(root, files):
    return Project(WorkingTree(written(root, files)), Settings(root))
