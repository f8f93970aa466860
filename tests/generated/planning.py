"""Many cases in one workspace: deployed once, then planned by each engine.

Starting the AWS provider costs more than planning a hundred cases. So each case is called twice,
once under the name that was applied and once under a name that the state doesn't have, and one plan
shows both the applied state and an empty one.
"""

import json
import subprocess
from collections import defaultdict
from contextlib import contextmanager
from typing import NamedTuple

from codemods.gathering import grouped
from tests.generated.cases import UNEMULATED, VERSIONS
from tests.generated.code import arguments, block
from tests.generated.patching import seed_in
from tests.s3.emulator import s3_emulator
from tests.support import engines
from tests.support.terraform import BOTH_ENGINES, FAKE_ACCOUNT, TerraformError, Workspace

STATES = ("applied", "empty")
# What the cases name, and don't make.
SHARED = """
from boto3 import client
client("s3").create_bucket(Bucket="logs", ACL="log-delivery-write")
client("autoscaling").create_launch_configuration(
    LaunchConfigurationName="workers", ImageId="ami-12c6146b", InstanceType="t3.micro")
"""


class Plan(NamedTuple):
    """One case's part. Resources are by state, then by their address inside the case."""

    resources: dict[str, dict[str, dict]]
    outputs: dict
    errors: list[str]


@contextmanager
def stack(folder, aws):
    if aws is None:
        yield Stack(Workspace(folder, aws=None))
        return
    with s3_emulator() as url:
        environment = {**FAKE_ACCOUNT, "AWS_ENDPOINT_URL": url}
        subprocess.run([engines.boto3_python(), "-c", SHARED], env=environment, check=True)
        yield Stack(Workspace(folder, url, aws=aws))


class Stack:
    def __init__(self, workspace):
        self.workspace = workspace
        self.state_file = workspace.config / "terraform.tfstate"
        self.state = None

    def deploy(self, cases):
        """Applies their bases with OpenTofu, which reads them all. Gives the errors, by seed."""
        self.workspace.engine = engines.tofu()

        def apply(cases):
            code = {x.seed: _without(x.base, UNEMULATED) for x in cases}
            self.workspace.load(_configuration(cases, code, ["applied"]))
            # moto ignores the tags that provider 6 creates a bucket with: it takes a second apply.
            for _ in range(2 if (self.workspace.aws or "").startswith("6.") else 1):
                self.workspace.apply("-refresh=false", "-parallelism=64")
            self.state = self.state_file.read_text()

        return self._without_failures(cases, apply)

    def plans(self, engine, cases, code):
        """By seed, as `code` is."""
        self.workspace.engine = BOTH_ENGINES[engine]()
        plans = {x.seed: Plan(defaultdict(dict), {}, []) for x in cases}

        def plan(cases):
            self._restore(engine, cases)
            self.workspace.load(_configuration(cases, code, STATES))
            whole = self.workspace.plan("-refresh=false")
            for each in whole.get("resource_changes", []):
                _, call, address = each["address"].split(".", 2)
                plans[seed_in(call)].resources[call.partition("-")[0]][address] = each
            for name, change in whole.get("output_changes", {}).items():
                plans[seed_in(name)].outputs.update(change)

        for seed, errors in self._without_failures(cases, plan).items():
            plans[seed].errors.extend(errors)
        return plans

    def _without_failures(self, cases, attempt):
        """One case's error stops the whole command, so it is run again without that case."""
        errors = {}
        while cases := [x for x in cases if x.seed not in errors]:
            try:
                attempt(cases)
                break
            except TerraformError as error:
                found = grouped((seed_in(x), x.strip()) for x in str(error).split("Error: ")[1:])
                if not any(x.seed in found for x in cases):
                    raise
                errors |= {x.seed: found[x.seed] for x in cases if x.seed in found}
                if self.state is None and self.state_file.exists():
                    kept = [x for x in cases if x.seed not in errors]
                    self.state_file.write_text(_state_of(self.state_file.read_text(), kept))
        return errors

    def _restore(self, engine, cases):
        state = _state_of(self.state, cases)
        if engine == "Terraform":
            state = state.replace("registry.opentofu.org", "registry.terraform.io")
        self.state_file.write_text(state)


def _state_of(text, cases):
    state, seeds = json.loads(text), {x.seed for x in cases}
    state["resources"] = [x for x in state["resources"] if seed_in(x["module"]) in seeds]
    state["outputs"] = {k: v for k, v in state["outputs"].items() if seed_in(k) in seeds}
    return json.dumps(state)


def _configuration(cases, code, states):
    files = {}
    for case in cases:
        own = _without(code[case.seed], VERSIONS) | case.unseen
        files |= {f"{case.name}/{path}": text for path, text in own.items()}
        source = f'source = "./{case.root}"'
        calls = [block(f'module "{x}-{case.name}"', source, arguments(case.inputs)) for x in states]
        output = [f"value = module.applied-{case.name}", "sensitive = true"]
        files[f"{case.name}.tf"] = "\n".join([*calls, block(f'output "{case.name}"', output), ""])
    return files


def _without(files, name):
    return {path: text for path, text in files.items() if path.rpartition("/")[2] != name}
