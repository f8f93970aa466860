import json
import subprocess

import pytest

from tests.support.terraform import Workspace, scrubbed_environment


@pytest.fixture(scope="session")
def aws_schema(tmp_path_factory):
    """What the real provider says of itself."""
    folder = tmp_path_factory.mktemp("schema")
    workspace = Workspace(folder, aws="6.46.0")
    workspace.load({"main.tf": 'provider "aws" {}\n'})
    command = [workspace.engine, f"-chdir={workspace.config}", "providers", "schema", "-json"]
    env = {**scrubbed_environment(folder, workspace.url), "TF_DATA_DIR": str(folder / "data")}
    providers = json.loads(subprocess.check_output(command, env=env))
    return providers["provider_schemas"]["registry.terraform.io/hashicorp/aws"]
