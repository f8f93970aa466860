"""The commit that is taken to be deployed, and what CI says about it."""

ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")  # a virtual environment holds one of these
