"""Starts the program as Pulumi's Python host does, with our monitor in the engine's place."""

import asyncio
import runpy
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pulumi
from pulumi.runtime.proto import engine_pb2
from pulumi.runtime.settings import Settings

from .config import install_config
from .draws import Draw
from .hints import Hints
from .ledger import Ledger
from .monitor import Monitor
from .sdk_hooks import Declarations, answer_any_key, answer_any_stack_output
from .stand_ins import StandIns


class Log:
    """The engine's log. An error in it fails a real deployment."""

    def __init__(self) -> None:
        self.errors: list[str] = []

    def Log(self, request: Any) -> None:
        if request.severity == engine_pb2.ERROR:
            self.errors.append(request.message)


def run(job: dict[str, Any], resources: list[dict[str, Any]], invented: set[str]) -> None:
    """Fills `resources` and `invented` as it goes."""
    loop = asyncio.new_event_loop()
    asyncio.set_event_loop(loop)
    # A transform holds its resource's thread while it calls the monitor again.
    loop.set_default_executor(ThreadPoolExecutor(max_workers=1024))

    declarations = Declarations(Path(job["root"]))
    declarations.watch()
    draw = Draw(job["draw"])
    answer_any_stack_output(invented, draw)
    answer_any_key(invented, draw)
    install_config(job["config"], job["secret_keys"], invented, draw)
    stand_ins = StandIns(job, Hints(declarations.classes), invented)
    log = Log()
    settings = Settings(project=job["project"], stack=job["stack"])
    pulumi.runtime.configure(settings)
    # Set afterwards, as older SDKs don't take them all. It is no preview, so that `apply` runs.
    live = pulumi.runtime.settings.SETTINGS
    live.monitor = Monitor(Ledger(job, declarations.places, stand_ins, resources))
    live.engine = log
    live.dry_run = False
    live.organization = job["organization"]
    live.root_directory = job["folder"]

    def start() -> None:
        try:
            runpy.run_path(job["entry"], run_name="__main__")
        except SystemExit as stop:
            if stop.code:
                raise

    loop.run_until_complete(pulumi.runtime.run_in_stack(start))
    if log.errors:
        raise RuntimeError(log.errors[0])
