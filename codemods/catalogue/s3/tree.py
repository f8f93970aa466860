"""Another import path for `codemods.catalogue.shapes`."""

from codemods.catalogue.shapes import *  # noqa: F403
