"""A real Gitea on loopback, with a person and a bot account."""

import getpass
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from itertools import count
from urllib.parse import quote

import httpx

from tests.bot.hosted import Hosted, Pull
from tests.support import engines

CONFIG = """
RUN_USER = {user}
WORK_PATH = {folder}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
DOMAIN = 127.0.0.1
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = {folder}/gitea.db
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[api]
MAX_RESPONSE_ITEMS = 2
[cron.update_checker]
ENABLED = false
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[actions]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
[log]
LEVEL = Error
"""


def eventually(attempt, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := attempt()):
        assert time.monotonic() < deadline, "Gitea did not get there in time"
        time.sleep(0.1)
    return result


@contextmanager
def running_gitea(folder):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    config = folder / "app.ini"
    config.write_text(CONFIG.format(user=getpass.getuser(), folder=folder, port=port))
    command = [engines.gitea(), "--config", config, "--work-path", folder]
    env = {"HOME": str(folder), "USER": getpass.getuser(), "PATH": "/usr/local/bin:/usr/bin:/bin"}
    person = ("--username", "person", "--password", "password", "--email", "person@example.com")
    for step in (["migrate"], ["admin", "user", "create", "--admin", *person]):
        subprocess.run([*command, *step], env=env, check=True, capture_output=True)
    with open(folder / "log", "wb") as log:
        process = subprocess.Popen([*command, "web"], env=env, stdout=log, stderr=log)
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}/api/v1", timeout=60) as client:
            yield GiteaServer(f"http://127.0.0.1:{port}", client)
    finally:
        process.kill()
        process.wait()


class GiteaServer:
    def __init__(self, url, client):
        self.url = url
        self.client = client
        self.numbers = count()
        eventually(self._is_up)
        self.person_token = self.new_token("person", ["all"])
        client.headers["Authorization"] = f"token {self.person_token}"
        account = {"username": "bot", "email": "bot@example.com", "password": "password"}
        self.call("POST", "/admin/users", **account, must_change_password=False)
        self.token = self.new_token("bot", ["write:repository", "write:issue"])

    def _is_up(self):
        with suppress(httpx.TransportError):
            return self.client.get("/version").is_success

    def new_token(self, user, scopes):
        fields = {"name": f"token-{next(self.numbers)}", "scopes": scopes}
        reply = self.client.post(f"/users/{user}/tokens", json=fields, auth=(user, "password"))
        return reply.raise_for_status().json()["sha1"]

    def call(self, method, path, **fields):
        reply = self.client.request(method, path, json=fields or None)
        assert reply.is_success, reply.text
        return reply.json() if reply.content else None


class OnGitea(Hosted):
    def __init__(self, server, folder):
        self.server = server
        name = f"infra-{next(server.numbers)}"
        self.repo = f"person/{name}"
        server.call("POST", "/user/repos", name=name, private=True, default_branch="main")
        self.call("PUT", "/collaborators/bot", permission="write")
        super().__init__(folder, server.url, self.repo, server.token, server.person_token)

    def call(self, method, path, **fields):
        return self.server.call(method, f"/repos/{self.repo}{path}", **fields)

    def push(self, files, branch="main", start="main"):
        commit = super().push(files, branch, start)
        # Gitea learns of a push through a queue.
        path = f"/repos/{self.repo}/branches/{quote(branch)}"
        eventually(lambda: self.server.client.get(path).is_success)
        return commit

    def ci_variables(self):
        return {
            "GITEA_ACTIONS": "true",
            "GITHUB_ACTIONS": "true",
            "GITHUB_API_URL": f"{self.url}/api/v1",
            "GITHUB_REPOSITORY": self.repo,
            "GITEA_TOKEN": self.token,
        }

    def pulls(self):
        items = []
        for page in count(1):
            if not (more := self.call("GET", f"/pulls?state=all&page={page}")):
                break
            items += more
        return [
            Pull(
                number=item["number"],
                state="merged" if item["merged"] else item["state"],
                branch=item["head"]["label"],
                target=item["base"]["ref"],
                title=item["title"],
                body=item["body"],
                labels=[label["name"] for label in item["labels"]],
                draft=item["draft"],
            )
            for item in sorted(items, key=lambda item: item["number"])
        ]

    def open(self, branch, body=""):
        self.call("POST", "/pulls", head=branch, base="main", title="A change", body=body)

    def close(self, number):
        self.call("PATCH", f"/pulls/{number}", state="closed")

    def merge(self, number):
        # It refuses until it has checked for conflicts.
        path = f"/repos/{self.repo}/pulls/{number}/merge"
        eventually(lambda: self.server.client.post(path, json={"Do": "squash"}).is_success)
