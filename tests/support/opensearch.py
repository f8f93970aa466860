"""A loopback stub of OpenSearch Serverless policies, after the API's model (2021-11-01).

moto has security policies only, and can't delete them.
"""

import base64
import json
import re
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

VERBS = ("Create", "Get", "BatchGet", "Update", "Delete")
KINDS = ("Access", "Lifecycle", "Security")
OPERATIONS = {f"{verb}{kind}Policy": (verb, kind) for verb in VERBS for kind in KINDS}


class ApiError(Exception):
    """Its arguments are the API's name for the error, and a message."""


class Policies:
    """The service's side: `live` maps (type, name) to a policy's detail."""

    def __init__(self):
        self.url = None
        self.live = {}
        self.writes = []  # (verb, name), in order

    def call(self, operation, request):
        if operation not in OPERATIONS:
            raise ApiError("UnknownOperationException", operation)
        verb, kind = OPERATIONS[operation]
        if verb == "BatchGet":
            keys = [_key(identifier) for identifier in request["identifiers"]]
            return {"lifecyclePolicyDetails": [self.live[key] for key in keys if key in self.live]}
        detail = self._create(request) if verb == "Create" else self._find(request)
        if verb == "Update":
            self._update(detail, request)
        if verb != "Get":
            self.writes.append((verb, request["name"]))
        if verb == "Delete":
            del self.live[_key(request)]
            return {}
        return {f"{kind.lower()}PolicyDetail": detail}

    def _find(self, request):
        if _key(request) not in self.live:
            raise ApiError("ResourceNotFoundException", f"No policy is called {request['name']}")
        return self.live[_key(request)]

    def _create(self, request):
        if not re.fullmatch(r"[a-z][a-z0-9-]{2,31}", request["name"]):
            raise ApiError("ValidationException", f"{request['name']} is not a valid name")
        if _key(request) in self.live:
            raise ApiError("ConflictException", f"{request['name']} already exists")
        detail = {"type": request["type"], "name": request["name"], "createdDate": _now()}
        self._write(detail, request)
        self.live[_key(request)] = detail
        return detail

    def _update(self, detail, request):
        if request.get("policyVersion") != detail["policyVersion"]:
            raise ApiError("ConflictException", "The policy version is not the current one")
        self._write(detail, request)

    def _write(self, detail, request):
        if "policy" in request:
            detail["policy"] = json.loads(request["policy"])
        if "description" in request:
            detail["description"] = request["description"]
        # Each write makes a new version, which is what the faulty providers fail to foresee.
        version = f"{_now()}_{len(self.writes)}"
        detail["policyVersion"] = base64.b64encode(version.encode()).decode()
        detail["lastModifiedDate"] = _now()


def _key(request):
    return request["type"], request["name"]


def _now():
    return time.time_ns() // 1_000_000


class _Handler(BaseHTTPRequestHandler):
    # One write: the provider's SDK may close the connection as soon as it has the headers.
    wbufsize = -1

    def do_POST(self):
        operation = self.headers.get("X-Amz-Target", "").removeprefix("OpenSearchServerless.")
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        try:
            status, response = 200, self.server.policies.call(operation, request)
        except ApiError as error:
            status, response = 400, {"__type": error.args[0], "message": error.args[1]}
        body = json.dumps(response).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/x-amz-json-1.0")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        """Keeps requests out of the test's output."""


@contextmanager
def opensearch_serverless():
    """Serves an empty `Policies` at its `url`."""
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.policies = Policies()
        server.policies.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.policies
        finally:
            server.shutdown()
