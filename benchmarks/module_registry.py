"""Serves the tags of terraform-aws-modules checkouts as a module registry on loopback."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

from codemods.git.command import git, git_bytes

_HOSTS = ("registry.terraform.io", "registry.opentofu.org")
_ROUTE = re.compile(
    r"/terraform-aws-modules/(?P<name>[\w-]+)/aws/"
    r"(?:versions|(?P<version>[\d.]+)/(?P<what>download|code\.tar\.gz))"
)


def checkout_of(checkouts: Path, name: str) -> Path:
    return checkouts / f"terraform-aws-{name}"


@contextmanager
def registry(checkouts: Path, config: Path) -> Iterator[None]:
    """Writes `config`, for TF_CLI_CONFIG_FILE, which puts this in the public registries' place."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, checkouts)) as server:
        services = f'services = {{ "modules.v1" = "http://127.0.0.1:{server.server_port}/" }}'
        config.write_text("".join(f'host "{host}" {{\n  {services}\n}}\n' for host in _HOSTS))
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, checkouts: Path, *connection: Any) -> None:
        self._checkouts = checkouts
        super().__init__(*connection)

    def do_GET(self) -> None:
        asked = _ROUTE.fullmatch(self.path)
        if not asked or not (checkout := checkout_of(self._checkouts, asked["name"])).is_dir():
            self.send_error(HTTPStatus.NOT_FOUND)
        elif not asked["version"]:
            versions = [{"version": version} for version in _versions(checkout)]
            self._send(json.dumps({"modules": [{"versions": versions}]}).encode())
        elif asked["what"] == "download":
            self.send_response(HTTPStatus.NO_CONTENT)
            self.send_header("X-Terraform-Get", "./code.tar.gz")
            self.end_headers()
        else:
            self._send(_archive(checkout, asked["version"]))

    def log_message(self, format: str, *args: Any) -> None:
        """Requests would drown the results."""

    def _send(self, body: bytes) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def _versions(checkout: Path) -> list[str]:
    return re.findall(r"(?m)^v(\d+\.\d+\.\d+)$", git(checkout, "tag"))


@cache
def _archive(checkout: Path, version: str) -> bytes:
    return git_bytes(checkout, "archive", "--format=tar.gz", f"v{version}")
