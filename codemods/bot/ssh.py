"""The web host behind an SSH remote, whose own host name may mean nothing outside ssh's config."""

import re
import shlex
import subprocess
from collections.abc import Mapping
from contextlib import suppress

_PUBLIC = ("github.com", "gitlab.com", "codeberg.org", "gitea.com")
_PUBLIC_SSH = {"ssh.github.com": "github.com", "altssh.gitlab.com": "gitlab.com"}
_DOMAIN = re.compile(r"([a-z0-9-]+\.)+[a-z]{2,}")
_ADDRESS = re.compile(r"\d+(\.\d+){3}")
# Such as `work.github.com`, `gitlab.personal`, or a host that serves nothing but SSH.
_NO_WEB_HOST = re.compile(
    rf"\b({'|'.join(map(re.escape, _PUBLIC))})\b|^\w*ssh\b"
    r"|^(github|gitlab|gitea|gh)\b[^.]*\.(?!(corp|home|internal|intranet|lan|local)$)[^.]+$"
)


def web_host(
    destination: str, host: str, configured: str, environ: Mapping[str, str]
) -> str | None:
    """None where it would be a guess. `configured` is git's `core.sshCommand`."""
    program = shlex.quote(environ.get("GIT_SSH") or "ssh")
    real = _real_host(environ.get("GIT_SSH_COMMAND") or configured or program, destination) or host
    # A public forge that is reached by a fixed address or a tunnel is still that forge.
    if host not in _PUBLIC or _DOMAIN.fullmatch(real):
        host = real
    host = _PUBLIC_SSH.get(host, host)
    if host in _PUBLIC or _ADDRESS.fullmatch(host):
        return host
    return host if _DOMAIN.fullmatch(host) and not _NO_WEB_HOST.search(host) else None


def _real_host(ssh: str, destination: str) -> str | None:
    """`-G` prints the settings and connects to nothing. The command is run as git runs it."""
    command = ["sh", "-c", f'{ssh} "$@"', "ssh", "-G", destination]
    with suppress(OSError, subprocess.SubprocessError):
        done = subprocess.run(command, input=b"", capture_output=True, timeout=10, check=True)
        if found := re.search(rb"^hostname (\S+)", done.stdout, re.MULTILINE):
            return found[1].decode(errors="replace").lower()
    return None
