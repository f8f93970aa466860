"""Stand-ins for GitHub Enterprise and GitLab, after their API docs. Their git side is real git."""

import base64
import os
import subprocess
import threading
from urllib.parse import quote, urlencode

from tests.bot.hosted import Hosted, Pull
from tests.bot.loopback import Reply
from tests.support.git import ISOLATED, Repo

TOKEN = "s3cret-bot-token"
PERSON_TOKEN = "person-token"
PAGE_SIZE = 2


class FakeForge(Hosted):
    def __init__(self, server, folder):
        super().__init__(folder, server.url, self.repo, TOKEN, PERSON_TOKEN)
        self.calls = server.calls
        self.bare = Repo(folder / "served" / f"{self.repo}.git")
        self.person.git("init", "-q", "--bare", "-b", "main", self.bare.root)
        self.stored = []
        self.interruptions = []
        self._lock = threading.Lock()
        server.respond = self._respond

    def interrupt(self, method, ending, reply, times=1):
        """Matching calls get `reply`. A function is called instead, and the call goes on."""
        self.interruptions += [(method, ending, reply)] * times

    def writes(self):
        """The calls that change something."""
        return [c for c in self.calls if c.method != "GET" and "upload-pack" not in c.path]

    def pulls(self):
        return self.stored

    def open(self, branch, body="", target="main", title="A change", **more):
        self.stored.append(Pull(len(self.stored) + 1, "open", branch, target, title, body, **more))
        return self.stored[-1]

    def close(self, number):
        self.stored[number - 1].state = "closed"

    def merge(self, number):
        pull = self.stored[number - 1]
        pull.state, pull.head = "merged", self.tip(pull.branch)
        self.person.git("checkout", "-q", "--detach", self.tip(pull.target))
        self.person.git("merge", "-q", "--squash", pull.head)
        self.person.commit()
        self.person.git("push", "-q", "origin", f"HEAD:{pull.target}")

    def _respond(self, call):
        for entry in self.interruptions:
            method, ending, reply = entry
            if call.method == method and call.path.endswith(ending):
                self.interruptions.remove(entry)
                if not callable(reply):
                    return reply
                reply()
                break
        if call.path.startswith(f"/{self.repo}.git/"):
            return self._git(call)
        if call.headers.get("authorization") != f"Bearer {TOKEN}":
            return self.unauthorized
        with self._lock:
            return self.api(call) or Reply(404, {"message": "Not Found"})

    def _git(self, call):
        logins = call.headers.get_all("authorization", [])
        if len(logins) > 1:
            return Reply(400, b'Duplicate header: "Authorization"')
        login = base64.b64decode(logins[0].split()[1]).decode() if logins else ""
        if login not in (f"{self.git_user}:{TOKEN}", f"person:{PERSON_TOKEN}"):
            return Reply(401, headers={"WWW-Authenticate": 'Basic realm="git"'})
        cgi = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": str(self.folder / "served"),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": call.headers.get("git-protocol", ""),
            "REMOTE_USER": "someone",
            "REQUEST_METHOD": call.method,
            "PATH_INFO": call.path,
            "QUERY_STRING": call.query_string,
            "CONTENT_TYPE": call.headers.get("content-type", ""),
            "HTTP_CONTENT_ENCODING": call.headers.get("content-encoding", ""),
        }
        done = subprocess.run(
            ["git", "http-backend"], env=ISOLATED | cgi, input=call.content, capture_output=True
        )
        head, _, body = done.stdout.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().split("\r\n"))
        return Reply(int(headers.pop("Status", "200")[:3]), body, headers)

    def page(self, call, pulls):
        """Newest first."""
        page = int(call.query.get("page", 1))
        shown = pulls[::-1][(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
        headers = self.next_page(call, page + 1) if page * PAGE_SIZE < len(pulls) else {}
        return Reply(200, [self.shown(pull) for pull in shown], headers)

    def is_taken(self, branch, target):
        wanted = ("open", branch, target, False)
        return any((p.state, p.branch, p.target, p.from_fork) == wanted for p in self.stored)

    def has_branch(self, branch):
        return bool(self.bare.git("for-each-ref", f"refs/heads/{branch}"))


class FakeGitHub(FakeForge):
    repo = "acme/infra"
    git_user = "x-access-token"
    unauthorized = Reply(401, {"message": "Bad credentials"}, {"X-GitHub-Request-Id": "1"})

    def ci_variables(self):
        return {
            "GITHUB_ACTIONS": "true",
            "GITHUB_API_URL": f"{self.url}/api/v3",
            "GITHUB_REPOSITORY": self.repo,
            "GITHUB_TOKEN": TOKEN,
        }

    def api(self, call):
        match call.method, call.path.removeprefix(f"/api/v3/repos/{self.repo}/").split("/"):
            case "GET", ["pulls"]:
                is_open = call.query.get("state", "open") == "open"
                owner, _, branch = call.query["head"].partition(":")
                pulls = [p for p in self.stored if (p.state == "open") == is_open]
                return self.page(call, [p for p in pulls if (owner, branch) == ("acme", p.branch)])
            case "POST", ["pulls"]:
                return self.create(**call.fields)
            case "PATCH", ["pulls", number]:
                pull = self.stored[int(number) - 1]
                vars(pull).update(call.fields)
                return Reply(200, self.shown(pull))
            case "POST", ["issues", number, "labels"]:
                labels = self.stored[int(number) - 1].labels
                labels += call.fields["labels"]
                return Reply(200, [{"name": label} for label in labels])

    def create(self, head, base, title, body, draft=False):
        if self.is_taken(head, base):
            error = {"code": "custom", "message": f"A pull request already exists for acme:{head}."}
        elif not self.has_branch(head):
            error = {"field": "head", "code": "invalid"}
        elif len(body) > 65_536:
            error = {"code": "custom", "message": "body is too long (maximum is 65536 characters)"}
        else:
            return Reply(201, self.shown(self.open(head, body, base, title, draft=draft)))
        return Reply(422, {"message": "Validation Failed", "errors": [error]})

    def next_page(self, call, page):
        query = urlencode(call.query | {"page": page})
        return {"Link": f'<{self.url}{call.path}?{query}>; rel="next"'}

    def shown(self, pull):
        source = "acme/fork" if pull.from_fork else self.repo
        return {
            "number": pull.number,
            "html_url": f"{self.url}/{self.repo}/pull/{pull.number}",
            "state": "open" if pull.state == "open" else "closed",
            "merged_at": "2026-01-01T00:00:00Z" if pull.state == "merged" else None,
            "title": pull.title,
            "body": pull.body or None,
            "labels": [{"name": label} for label in pull.labels],
            "head": {"ref": pull.branch, "sha": pull.head, "repo": {"full_name": source}},
            "base": {"ref": pull.target, "repo": {"full_name": self.repo}},
        }


class FakeGitLab(FakeForge):
    repo = "acme/platform/infra"
    git_user = "oauth2"
    unauthorized = Reply(401, {"message": "401 Unauthorized"})
    unknown_branch = Reply(400, {"message": {"source_branch": ["does not exist"]}})

    def ci_variables(self):
        return {
            "GITLAB_CI": "true",
            "CI_API_V4_URL": f"{self.url}/api/v4",
            "CI_PROJECT_PATH": self.repo,
            "GITLAB_TOKEN": TOKEN,
        }

    def building(self, branch):
        return {"CI_COMMIT_BRANCH": branch, "CI_DEFAULT_BRANCH": "main", **self.ci_variables()}

    def api(self, call):
        project = f"/api/v4/projects/{quote(self.repo, safe='')}/"
        match call.method, call.path.removeprefix(project).split("/"):
            case "GET", ["merge_requests"]:
                pulls = [p for p in self.stored if p.branch == call.query["source_branch"]]
                state = call.query.get("state", "all")
                return self.page(call, [p for p in pulls if state in ("all", _state(p))])
            case "POST", ["merge_requests"]:
                branch, target = call.fields["source_branch"], call.fields["target_branch"]
                if self.is_taken(branch, target):
                    taken = "Another open merge request already exists for this source branch: !1"
                    return Reply(409, {"message": [taken]})
                if not self.has_branch(branch):
                    return self.unknown_branch
                return Reply(201, self.update(self.open(branch, target=target), call.fields))
            case "PUT", ["merge_requests", number]:
                return Reply(200, self.update(self.stored[int(number) - 1], call.fields))

    def update(self, pull, fields):
        pull.title = fields.get("title", pull.title)
        pull.draft = pull.title.startswith("Draft:")
        pull.body = fields.get("description", pull.body)
        pull.labels += filter(None, fields.get("add_labels", "").split(","))
        if fields.get("state_event") == "close":
            pull.state = "closed"
        return self.shown(pull)

    def next_page(self, call, page):
        return {"X-Next-Page": page}

    def shown(self, pull):
        return {
            "iid": pull.number,
            "web_url": f"{self.url}/{self.repo}/-/merge_requests/{pull.number}",
            "state": _state(pull),
            "title": pull.title,
            "description": pull.body or None,
            "labels": pull.labels,
            "sha": pull.head,
            "source_branch": pull.branch,
            "target_branch": pull.target,
            "source_project_id": 2 if pull.from_fork else 1,
            "target_project_id": 1,
        }


def _state(pull):
    return "opened" if pull.state == "open" else pull.state
