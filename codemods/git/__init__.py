"""The commit that is taken to be deployed, and what CI says about it."""

ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")  # a virtual environment holds one of these
SCRIPTS = (".ts", ".mts", ".cts", ".js", ".mjs", ".cjs")  # the endings of code for Node.js
