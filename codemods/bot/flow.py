"""`stackmend pr`, from the checkout to the forge."""

import os
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cache
from typing import NamedTuple

from codemods.bot.build import Build
from codemods.bot.checkout import checkout_of, uncommitted_globs
from codemods.bot.client import ApiError
from codemods.bot.offer import FailedVerification, Offer, describe, scope_digest
from codemods.bot.options import PrOptions
from codemods.bot.reconciler import HandsOff, Reconciler
from codemods.bot.remote import Remote
from codemods.bot.tokens import choose_login, take_tokens
from codemods.engine import run
from codemods.engine.outcome import Outcome
from codemods.engine.patch import unified
from codemods.engine.settings import Settings
from codemods.errors import StackmendError
from codemods.report import markdown


class Submission(NamedTuple):
    lines: list[str]
    outcome: Outcome | None = None  # None if the run ended before the code was read
    failed: bool = False
    patch: bytes = b""


def submit(settings: Settings, options: PrOptions, progress: run.Progress) -> Submission:
    """Opens, updates or closes the pull request, and says which."""
    tokens = take_tokens()
    build = Build(settings.root, options)
    if build.ci_run.from_fork and not options.target:
        return _said("Nothing to do: this pull request's branch is in a fork.", None)
    location = build.location()
    login = choose_login(location.forge, location.repo, tokens, os.environ)
    forge = location.forge(location.api_url, location.repo, login.token)
    remote = Remote(build.root, location.git_url, login)
    outcome: Outcome | None = None
    try:
        with closing(forge.api):
            branches = remote.branches()
            target = build.target(branches)
            branch = build.branch(target, branches, remote)
            reconciler = Reconciler(forge, remote, target, branch, options)
            ours = reconciler.current()
            tip, off_default = branches.tips[target], target != branches.default
            settings = _narrowed(settings, options, off_default)
            scope, remembered = scope_digest(settings), ""
            if settings.base:
                base = build.base_in_clone(settings.base, lambda: remote)
            else:
                base = build.base(target, branches, remote, ours.marker.base if ours else "")
                remembered = "" if off_default else base
            with _planned(settings._replace(base=base), tip, target, progress) as outcome:
                offer = Offer(outcome, tip, options.verify, scope, remembered)
                return _said(reconciler.settle(offer), outcome)
    except (HandsOff, FailedVerification) as reason:
        return _said(reason, outcome)
    except ApiError as error:
        advice = [remedy for words, remedy in forge.remedies.items() if words in error.detail]
        # Forges answer "not found" for what a token may not see.
        advice += [login.remedy] if error.status in (401, 403, 404) else []
        raise StackmendError(". ".join([str(error).removesuffix("."), *advice[:1]])) from None


def rehearse(settings: Settings, options: PrOptions, progress: run.Progress) -> Submission:
    """The title, description and patch for HEAD. The forge's API is not asked."""
    tokens = take_tokens()
    build = Build(settings.root, options)
    remote = cache(lambda: _any_remote(build, tokens))
    settings = _narrowed(settings, options, build.seems_off_default(remote))
    base = build.base_in_clone(settings.base, remote)
    with _planned(settings._replace(base=base), build.head, "HEAD", progress) as outcome:
        if not outcome.changes:
            return _said("Nothing to fix.", outcome)
        try:
            description = describe(outcome, options.verify)
        except FailedVerification as reason:
            return _said(reason, outcome)
    lines = [markdown.title(outcome), "", *description.split("\n"), ""]
    return Submission(lines, outcome, patch=unified(outcome.changes))


def _said(message: str | Exception, outcome: Outcome | None) -> Submission:
    if isinstance(message, FailedVerification):
        return Submission(str(message).split("\n"), outcome, failed=True)
    return Submission([str(message)], outcome)


def _narrowed(settings: Settings, options: PrOptions, off_default: bool) -> Settings:
    implied = off_default and not options.old_findings_too
    new_only = settings.new_only or implied
    return settings._replace(new_only=new_only, base_is_implied=not settings.base)


@contextmanager
def _planned(
    settings: Settings, commit: str, name: str, progress: run.Progress
) -> Iterator[Outcome]:
    with checkout_of(settings.root, commit) as root:
        for path in settings.paths:
            if not os.path.lexists(root / path):
                raise StackmendError(f"{path} is not committed to {name}")
        exclude = (*settings.exclude, *uncommitted_globs(root))
        base = "HEAD" if settings.base == commit else settings.base  # It reads better in a note.
        outcome = run.plan(settings._replace(root=root, exclude=exclude, base=base), progress)
        if root != settings.root:
            outcome.notes.append(
                f"The working tree differs from {name} ({commit[:10]}), which the patch is for."
            )
        try:
            yield outcome
        finally:
            outcome.root = settings.root  # Errors are shown by their place in the user's checkout.


def _any_remote(build: Build, tokens: Mapping[str, str]) -> Remote:
    """With the token if there is one, and otherwise as the user's own git would fetch."""
    if tokens:
        with suppress(StackmendError):
            forge, _, repo, url = build.location()
            return Remote(build.root, url, choose_login(forge, repo, tokens, os.environ))
    return Remote(build.root, "origin")
