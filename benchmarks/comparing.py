"""Loads a Pulumi program with its base, to see how its resources are paired."""

from typing import cast

from benchmarks.replay_gate import ADAPTERS
from codemods.engine.language import load_language
from codemods.engine.project import Project
from codemods.engine.run import check
from codemods.engine.settings import Settings
from codemods.pulumi.program import Program


def with_base(settings: Settings) -> Project:
    """By way of another rule, so that the programs are not compared yet."""
    return check(settings._replace(select=("pulumi-iam",), new_only=True)).project


def program_in(project: Project, folder: str, language: str) -> Program:
    return cast(Program, load_language(ADAPTERS[language]).load(project, folder))
