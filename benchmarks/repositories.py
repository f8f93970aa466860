"""Generated repositories. Nearly every file looks like one that a rule might want."""

from collections.abc import Callable
from pathlib import Path

FILES_PER_MODULE = 6

_VERSIONS = """\
terraform {
  required_version = ">= 1.5"

  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 5.80"
    }
  }
}
"""
_VARIABLE = """\
variable "setting_@" {
  type = object({
    name    = string
    retries = optional(number, 3)
  })
  description = "How worker @ behaves when its queue backs up."
  default     = { name = "worker-@" }
}
"""
_QUEUE = """\
# Work for worker @.
resource "aws_sqs_queue" "queue_@" {
  name                      = "${var.prefix}-queue-@"
  message_retention_seconds = 86400

  tags = merge(var.tags, {
    Owner = "team-@"
  })
}
"""
_BUCKET = """\
resource "aws_s3_bucket" "store_@" {
  bucket = "${var.prefix}-store-@"
  tags   = var.tags
}

resource "aws_s3_bucket_versioning" "store_@" {
  bucket = aws_s3_bucket.store_@.id

  versioning_configuration {
    status = "Enabled"
  }
}
"""
_OUTPUT = """\
output "queue_@" {
  description = "Where worker @ reads."
  value       = aws_sqs_queue.queue_@.url
}
"""
_POLICY = """\
data "aws_iam_policy_document" "policy_@" {
  statement {
    actions   = ["sqs:SendMessage", "sqs:ReceiveMessage"]
    resources = [TARGET]
  }
}

resource "aws_iam_policy" "policy_@" {
  name   = "${var.prefix}-policy-@"
  policy = data.aws_iam_policy_document.policy_@.json
}
"""
_SCALED = """\
resource "aws_autoscaling_group" "workers" {
  desired_capacity = 2

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_autoscaling_policy" "workers" {
  autoscaling_group_name = aws_autoscaling_group.workers.name
}
"""
_IMPORTS = """\
import pulumi
import pulumi_aws as aws
import pulumi_gcp as gcp

from teams import groups
"""
_FUNCTION = """\

def worker_@(prefix: str, tags: dict[str, str]) -> aws.sqs.Queue:
    queue = aws.sqs.Queue(
        f"{prefix}-queue-@",
        message_retention_seconds=86400,
        tags={**tags, "Owner": "team-@"},
    )
    topic = gcp.pubsub.Topic(f"{prefix}-topic-@", labels=tags)
    pulumi.export(f"{prefix}-@", pulumi.Output.all(queue.url, topic.id))
    return queue

"""
_GRANT = """\
gcp.storage.BucketIAMMember(
    "reader-@",
    bucket="store-@",
    role="roles/storage.objectViewer",
    member=f"group:{groups[@]}",
)
"""
_TS_IMPORTS = """\
import * as aws from "@pulumi/aws";
import * as gcp from "@pulumi/gcp";
import * as pulumi from "@pulumi/pulumi";

import { groups } from "./teams";

"""
_TS_FUNCTION = """\
export function worker@(prefix: string, tags: Record<string, string>) {
  const queue = new aws.sqs.Queue(`${prefix}-queue-@`, {
    messageRetentionSeconds: 86400,
    tags: { ...tags, Owner: "team-@" },
  });
  const topic = new gcp.pubsub.Topic(`${prefix}-topic-@`, {
    labels: tags,
  });

  return pulumi.all([queue.url, topic.id]);
}
"""
_TS_GRANT = """\
new gcp.storage.BucketIAMMember("reader-@", {
  bucket: "store-@",
  role: "roles/storage.objectViewer",
  member: `group:${groups[@]}`,
});
"""
_TS_PACKAGE = '{ "dependencies": { "@pulumi/aws": "^7.0.0", "@pulumi/gcp": "^9.0.0" } }\n'


def _repeated(template: str, count: int) -> str:
    return "\n".join(template.replace("@", str(number)) for number in range(count))


def policies(count: int, deferred: bool = True) -> str:
    target = "aws_sqs_queue.queue_@.arn" if deferred else '"arn:aws:sqs:*:*:${var.prefix}-@"'
    return _repeated(_POLICY.replace("TARGET", target), count)


def queues(count: int) -> str:
    return _repeated(_QUEUE, count)


def buckets(count: int) -> str:
    return _repeated(_BUCKET, count)


def grants(count: int) -> str:
    return _IMPORTS + _repeated(_GRANT, count)


def typescript_grants(count: int) -> str:
    return _TS_IMPORTS + _repeated(_TS_GRANT, count)


def workers(count: int) -> str:
    return _IMPORTS + _repeated(_FUNCTION, count)


def huge_file() -> str:
    """2.5 MB, with one finding whose fix is one line."""
    return f"{queues(11_500)}\n{_SCALED}"


def terraform_monorepo(files: int) -> dict[str, str]:
    """Each module has buckets and policy documents, and a fifth have findings."""
    tree: dict[str, str] = {}
    for number in range(files // FILES_PER_MODULE):
        module = {
            "versions.tf": _VERSIONS,
            "variables.tf": _repeated(_VARIABLE, 15),
            "main.tf": queues(12),
            "storage.tf": buckets(2),
            "iam.tf": policies(3, deferred=number % 5 == 0),
            "outputs.tf": _repeated(_OUTPUT, 12),
        }
        folder = f"group_{number // 50}/module_{number}"
        tree |= {f"{folder}/{name}": f"# {folder}\n\n{text}" for name, text in module.items()}
    return tree


def pulumi_monorepo(files: int) -> dict[str, str]:
    """Programs of ten files of 300 lines; one file in fifty has findings."""
    tree: dict[str, str] = {}
    for number in range(files):
        folder = f"program_{number // 10}"
        name = f"part_{number % 10}.py" if number % 10 else "__main__.py"
        trap = "\n" + _repeated(_GRANT, 2) if number % 50 == 0 else ""
        tree[f"{folder}/{name}"] = f"# {folder}/{name}\n{workers(25)}{trap}"
        tree[f"{folder}/Pulumi.yaml"] = f"name: {folder}\nruntime: python\n"
        tree[f"{folder}/requirements.txt"] = "pulumi-aws>=7,<8\npulumi-gcp>=9,<10\n"
    return tree


def typescript_monorepo(files: int) -> dict[str, str]:
    """`pulumi_monorepo`, in which each program's entry imports and calls its other files."""
    tree: dict[str, str] = {}
    imports = "".join(f'import * as part{n} from "./part{n}";\n' for n in range(1, 10))
    calls = "".join(f'part{n}.worker0("part-{n}", {{}});\n' for n in range(1, 10))
    for number in range(files):
        folder = f"program_{number // 10}"
        name = f"part{number % 10}.ts" if number % 10 else "index.ts"
        trap = "\n" + _repeated(_TS_GRANT, 2) if number % 50 == 0 else ""
        code = _TS_IMPORTS + _repeated(_TS_FUNCTION, 25) + trap
        code = code if number % 10 else imports + code + calls
        tree[f"{folder}/{name}"] = f"// {folder}/{name}\n{code}"
        tree[f"{folder}/Pulumi.yaml"] = f"name: {folder}\nruntime: nodejs\n"
        tree[f"{folder}/package.json"] = _TS_PACKAGE
    return tree


RENAMES: dict[str, tuple[str, Callable[[int], str], str, str]] = {
    "Terraform": ("main.tf", queues, '" "queue_', '" "work_queue_'),
    "Python": ("__main__.py", grants, '"reader-', '"viewer-'),
    "TypeScript": ("index.ts", typescript_grants, '"reader-', '"viewer-'),
}


def write(folder: Path, files: dict[str, str]) -> Path:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder
