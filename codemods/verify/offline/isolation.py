"""Where the engine and the providers run: with nothing of the user's, and with no way out."""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

from codemods.verify.process import INHERITED

# Nothing can listen on port 0.
DEAD_END = "http://127.0.0.1:0"

# How a wrapper or a version manager finds the engine.
_OF_WRAPPERS = (
    *("TERRAFORM_CLI_PATH", "TOFU_CLI_PATH", "ASDF_DIR", "ASDF_DATA_DIR", "MISE_DATA_DIR"),
    *("TENV_ROOT", "TFENV_ROOT", "TFENV_CONFIG_DIR", "TFENV_TERRAFORM_VERSION"),
)
_FIXED = {
    "CHECKPOINT_DISABLE": "1",
    "TF_IN_AUTOMATION": "1",
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_REGION": "us-east-1",  # OpenTofu doesn't validate a remote state in S3 without one
    "GCE_METADATA_HOST": DEAD_END.removeprefix("http://"),
    **dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"), DEAD_END),
    "GOGC": "400",  # a provider spends much of its start collecting garbage
}


def environment(home: Path) -> dict[str, str]:
    kept = {name: os.environ[name] for name in (*INHERITED, *_OF_WRAPPERS) if name in os.environ}
    return kept | _FIXED | {"HOME": str(home), "TMPDIR": str(home)}


@cache
def without_network() -> tuple[str, ...]:
    """What to put before a command to give it no network at all. Empty where the system can't."""
    command = (shutil.which("unshare") or "", "--net", "--map-root-user")
    works = command[0] and not subprocess.run([*command, "true"], capture_output=True).returncode
    return command if works else ()
