"""Real Terraform and the real AWS provider, run against an emulator on loopback.

with moto() as url:
    workspace = Workspace(tmp_path, url, aws="5.100.0")
    workspace.load(case / "before")
    workspace.apply()
    workspace.load(case / "after")
    assert workspace.changes() == {}
"""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support import engines

COMMAND_TIMEOUT = 600
MOTO_START_TIMEOUT = 120
SERVICES = (
    "acm apigateway applicationautoscaling autoscaling batch budgets cloudwatch cloudwatchlogs "
    "dynamodb ec2 ecs eks elasticache elb elbv2 events firehose iam kafka "
    "kms lambda rds redshift route53 s3 s3control sns sqs ssm sts wafv2"
)
FAKE_ACCOUNT = {
    "AWS_ACCESS_KEY_ID": "testing",
    "AWS_SECRET_ACCESS_KEY": "testing",
    "AWS_REGION": "us-east-1",
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_EC2_METADATA_DISABLED": "true",
}
BOTH_ENGINES = {"Terraform": engines.terraform, "OpenTofu": engines.tofu}


class TerraformError(Exception):
    """A command failed. The message is what it printed, on one line."""


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


@contextmanager
def moto():
    """Runs an empty moto server, and gives its URL."""
    port = free_port()
    command = [engines.moto_server(), "-H", "127.0.0.1", "-p", str(port)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=FAKE_ACCOUNT, **quiet) as server:
        try:
            _wait_until_listening(server, port)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def _wait_until_listening(server, port):
    deadline = time.monotonic() + MOTO_START_TIMEOUT
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as client:
            if client.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError(f"moto did not start listening on port {port}")


def scrubbed_environment(home, url):
    """An environment with none of the user's credentials or settings, that reaches only `url`."""
    return {
        **FAKE_ACCOUNT,
        "PATH": os.defpath,
        "HOME": str(home),
        "CHECKPOINT_DISABLE": "1",
        "TF_IN_AUTOMATION": "1",
        "TF_INPUT": "0",
        "GOGC": "400",  # saves a fifth of Terraform's time
        "AWS_ENDPOINT_URL": url,
        # Whatever has no endpoint set, or puts an account id before the host, lands there too.
        "HTTP_PROXY": url,
        "HTTPS_PROXY": url,
    }


class Workspace:
    """A configuration and its state, kept under `folder`.

    `url` is the emulator's; `validate` needs none. `engine` is the path of terraform or tofu.
    With `aws=None` there is no provider, which saves ten seconds a command.
    """

    def __init__(self, folder: Path, url="http://127.0.0.1:0", *, aws="5.100.0", engine=None):
        self.folder = folder
        self.config = folder / "config"
        self.url = url
        self.aws = aws
        self.engine = engine or engines.terraform()
        self.asks_for_account = False  # without it, the ARNs that the provider builds have none
        self.config.mkdir(parents=True)

    def load(self, source: Path | dict[str, str], *, aws=None, others=()):
        """Replaces the configuration with a folder's files, or with `{path: text}`, and inits.

        The state stays. `aws` switches to another version of the provider.
        `others` are more providers, such as `helm-3.1.2`.
        """
        self.aws = aws or self.aws
        for path in list(self.config.rglob("*")):
            if path.is_file() and not path.name.startswith("terraform.tfstate"):
                path.unlink()
        if isinstance(source, Path):
            shutil.copytree(source, self.config, dirs_exist_ok=True)
        else:
            for name, text in source.items():
                (self.config / name).parent.mkdir(parents=True, exist_ok=True)
                (self.config / name).write_text(text)
        # A case's lock file holds the checksums of other builds.
        (self.config / ".terraform.lock.hcl").unlink(missing_ok=True)
        plugins = self.folder / "plugins" / "-".join([self.aws or "none", *others])
        plugins.mkdir(parents=True, exist_ok=True)
        if self.aws:
            (self.config / "emulator_override.tf").write_text(self._provider_override())
        if self.aws or others:
            engines.plugin_dir(plugins, self.aws, *others)
        self.run("init", f"-plugin-dir={plugins}")

    def validate(self):
        """Returns the warnings of `validate`. Errors raise."""
        return json.loads(self.run("validate", "-json"))["diagnostics"]

    def plan(self, *options):
        """The plan in Terraform's JSON form. Options are like `-var=a=b` or `-refresh=false`."""
        saved = self.folder / "plan"
        self.run("plan", f"-out={saved}", *options)
        return json.loads(self.run("show", "-json", saved))

    def changes(self, *options):
        """What a plan would do, as `{address: action}`; quicker than `plan`.

        Actions are create, read, update, replace, delete, move and import.
        """
        events = map(json.loads, self.run("plan", "-json", *options).splitlines())
        changes = [event["change"] for event in events if event["type"] == "planned_change"]
        return {change["resource"]["addr"]: change["action"] for change in changes}

    def apply(self, *options):
        """Applies, and returns what Terraform printed."""
        return self.run("apply", "-auto-approve", *options)

    def state(self):
        """The attributes of each managed resource in the state, by address."""
        resources = json.loads((self.config / "terraform.tfstate").read_text())["resources"]
        return {
            _address(resource, instance): instance["attributes"]
            for resource in resources
            if resource["mode"] == "managed"
            for instance in resource["instances"]
        }

    def run(self, command, *options, typed=""):
        """Runs one Terraform command and returns its stdout. Raises TerraformError if it fails."""
        result = subprocess.run(
            [self.engine, command, "-no-color", *options],
            cwd=self.config,
            env={
                **scrubbed_environment(self.folder, self.url),
                "TF_DATA_DIR": str(self.folder / "data"),
            },
            input=typed,
            capture_output=True,
            text=True,
            timeout=COMMAND_TIMEOUT,
        )
        if result.returncode:
            raise TerraformError(" ".join((result.stderr or result.stdout).split()))
        return result.stdout

    def _provider_override(self):
        path_style = "s3_force_path_style" if self.aws.startswith("3.") else "s3_use_path_style"
        endpoints = "\n".join(f'    {service} = "{self.url}"' for service in SERVICES.split())
        return f"""\
provider "aws" {{
  region                      = "us-east-1"
  max_retries                 = 1
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = {str(not self.asks_for_account).lower()}
  {path_style} = true
  endpoints {{
{endpoints}
  }}
}}
"""


def _address(resource, instance):
    module = f"{resource['module']}." if "module" in resource else ""
    index = f"[{json.dumps(instance['index_key'])}]" if "index_key" in instance else ""
    return f"{module}{resource['type']}.{resource['name']}{index}"
