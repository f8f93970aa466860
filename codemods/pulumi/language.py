"""Pulumi, for the engine. An adapter builds on this package, so it is loaded by name."""

from importlib import import_module

from codemods.engine.language import Language

LANGUAGE: Language = import_module("codemods.python.language").LANGUAGE
