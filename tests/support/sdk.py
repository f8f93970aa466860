"""Asks the real Pulumi SDK about the inputs that a program gave it."""

import json
import subprocess
from pathlib import Path

from tests.support import engines


def shape_faults(resources, major):
    """Of `[(type, inputs), ...]`: each key that is unknown or missing."""
    command = [engines.pulumi_python(major), Path(__file__).with_name("sdk_shapes.py")]
    return subprocess.check_output(command, input=json.dumps(resources), text=True).splitlines()
