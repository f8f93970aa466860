"""Runs stackmend as CI would, and writes programs for it to fix."""

import os
import subprocess

from tests.support.cli import COMMAND
from tests.support.verify import stackmend_in

BRANCH = "stackmend/main"
# No git identity, and none of the variables of a CI that may be running these tests.
BARE = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}


def stackmend(folder, *args, env=None, status=0, apart=False):
    """`apart` gives it a process of its own, as a run beside another needs."""
    env = BARE | (env or {})
    if apart:
        command = [*COMMAND, *map(str, args)]
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    else:
        done = stackmend_in(env, folder, *args)
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stdout + done.stderr
    return done


def pr(hosted, *args, branch="main", checkout=None, env=None, **how):
    """One job, in a fresh checkout."""
    root = (checkout or hosted.checkout(branch)).root
    done = stackmend(root, "pr", *args, env=hosted.building(branch) | (env or {}), **how)
    assert hosted.token not in done.stdout + done.stderr
    return done


def grants(*names, options=""):
    """Each name is one finding of pulumi-iam-delete-before-replace, unless `options` cures it."""
    return "import pulumi\nimport pulumi_gcp as gcp\n" + "".join(
        f"\ngcp.storage.BucketIAMMember(\n    {name!r},\n    bucket='reports',\n"
        f"    role='roles/viewer',\n    member='user:{number}@example.com',\n{options})\n"
        for number, name in enumerate(names)
    )


def cured(*names):
    return grants(*names, options="    opts=pulumi.ResourceOptions(delete_before_replace=True),\n")


def program(folder, code):
    return {
        f"{folder}/Pulumi.yaml": "name: acme\nruntime: python\n",
        f"{folder}/requirements.txt": "pulumi-gcp>=8\n",
        f"{folder}/__main__.py": code,
    }
