"""Brings the branch and its one pull request in line with what this run has to offer.

Every step is decided from what the forge holds now, so a run may be cut off anywhere, or
overtaken by another, and the next pass completes it.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from codemods.bot.client import ApiError
from codemods.bot.commits import PatchCommit, own_commit
from codemods.bot.forge import Forge, PullRequest
from codemods.bot.marker import Marker, read_marker
from codemods.bot.offer import Offer
from codemods.bot.options import PrOptions
from codemods.bot.remote import BranchMovedError, Remote

_PASSES = 3


class HandsOff(Exception):
    """The forge is to stay as it is, for the reason given. This is no failure."""


class OwnPull(NamedTuple):
    pull: PullRequest
    marker: Marker


@dataclass
class Reconciler:
    forge: Forge
    remote: Remote
    target: str
    branch: str
    options: PrOptions

    def settle(self, offer: Offer) -> str:
        """Says what it did, or raises `HandsOff`."""
        for _ in range(_PASSES - 1):
            try:
                return self._pass(offer)
            except BranchMovedError:
                continue
            except ApiError as error:
                status, words = self.forge.duplicate
                if error.status != status or words not in error.detail:
                    raise
        return self._pass(offer)

    def current(self) -> OwnPull | None:
        """The open pull request. Two that were opened in one instant become one here."""
        found = []
        for pull in sorted(self.forge.pulls(self.branch, is_open=True), key=lambda p: p.number):
            marker = read_marker(pull.body)
            if marker is None or pull.target != self.target:
                raise HandsOff(
                    f"Stopped: {pull.url} uses {self.branch}, and is not stackmend's pull request"
                    f" against {self.target}. Close it, or name another --branch."
                )
            found.append(OwnPull(pull, marker))
        for twin in found[1:]:
            self._withdraw(twin, "This is a duplicate")
        return found[0] if found else None

    def _pass(self, offer: Offer) -> str:
        ours = self.current()
        if ours is None and offer.commit is None:
            return "Nothing to fix."
        if ours is None:
            self._respect_refusal(offer)
        tips = self.remote.branches().tips
        tip = tips.get(self.branch)
        pushed = self._pushed(tip, ours)
        if pushed and offer.parent != pushed.parent == tips.get(self.target):
            raise HandsOff(f"Stopped: another run has seen a newer commit of {self.target}.")
        if ours:
            self._refuse_to_shrink(ours, pushed, offer)
        if offer.commit is None:
            assert ours is not None
            self._withdraw(ours, "Nothing is left to fix")
            if tip:
                self.remote.push(self.branch, None, tip)
            return f"Closed {ours.pull.url}: nothing is left to fix."

        body = offer.marker.written_into(offer.describe())
        is_current = pushed is not None and self._still_stands(pushed, offer.commit)
        if not is_current:
            self.remote.push(self.branch, offer.commit.id, tip)
        if ours is None:
            return f"Opened {self._open(offer.title, body).url}"
        edited = self._refresh(ours.pull, offer.title, body)
        return f"{'Up to date:' if is_current and not edited else 'Updated'} {ours.pull.url}"

    @cached_property
    def _past(self) -> list[OwnPull]:
        pulls = self.forge.pulls(self.branch, is_open=False)
        return [
            OwnPull(pull, marker)
            for pull in pulls
            if pull.target == self.target and (marker := read_marker(pull.body))
        ]

    def _respect_refusal(self, offer: Offer) -> None:
        for pull, marker in self._past:
            was_refused = pull.state == "closed" and not marker.withdrawn
            if was_refused and marker.patch == offer.marker.patch:
                raise HandsOff(
                    f"Not offered again: a person closed {pull.url}, which had the same patch."
                    " Reopen it to have it back."
                )

    def _pushed(self, tip: str | None, ours: OwnPull | None) -> PatchCommit | None:
        """Our commit on the branch. Stops where pushing would drop a person's work."""
        if tip is None:
            return None
        self.remote.obtain(tip)
        if commit := own_commit(self.remote.root, tip):
            self.remote.obtain(commit.parent)
            return commit
        if ours is None:
            merged = [pull for pull, _ in self._past if pull.state == "merged"]
            if merged and self.forge.merged_commit(max(merged, key=lambda p: p.number)) == tip:
                return None
        ending = f"Merge {ours.pull.url}, or delete" if ours else "Delete"
        raise HandsOff(
            f"Stopped: a person has committed to {self.branch}."
            f" {ending} the branch to let stackmend start again."
        )

    def _refuse_to_shrink(self, ours: OwnPull, pushed: PatchCommit | None, offer: Offer) -> None:
        """What a run didn't look at, or couldn't read, may still need its fix."""
        if offer.has_errors:
            why = "this run had errors."
        elif offer.marker.scope != ours.marker.scope:
            why = (
                "it was made with other paths or rules. Give this run its own --branch,"
                " or close the pull request to start again."
            )
        else:
            return
        # Compared with the marker, not the branch: a run cut off after its push has more to do.
        is_new = offer.marker.patch != ours.marker.patch
        if is_new and offer.commit and pushed and offer.commit.lines >= pushed.lines:
            return
        raise HandsOff(f"Left {ours.pull.url} as it is: {why}")

    def _still_stands(self, pushed: PatchCommit, wanted: PatchCommit) -> bool:
        """The target may have moved on, if it wasn't rewritten and our files are as before."""
        return (
            pushed.makes_the_same_files_as(wanted)
            and self.remote.merge_base(pushed.parent, wanted.parent) == pushed.parent
        )

    def _open(self, title: str, body: str) -> PullRequest:
        made = self.forge.create(self.branch, self.target, title, body, self.options.draft)
        survivor = self.current()
        pull = survivor.pull if survivor else made
        self._label(pull)
        return pull

    def _refresh(self, pull: PullRequest, title: str, body: str) -> bool:
        title = self.forge.retitled(pull, title)
        differs = (title, body.split()) != (pull.title, pull.body.split())
        if differs:
            self.forge.edit(pull, title, body)
        return self._label(pull) or differs

    def _label(self, pull: PullRequest) -> bool:
        present = {label.lower() for label in pull.labels}
        missing = [label for label in self.options.labels if label.lower() not in present]
        if missing:
            self.forge.add_labels(pull, missing)
        return bool(missing)

    def _withdraw(self, ours: OwnPull, why: str) -> None:
        body = f"**{why}, so stackmend closed it.**\n\n{ours.pull.body}"
        marker = ours.marker._replace(withdrawn=True)
        self.forge.edit(ours.pull, ours.pull.title, marker.written_into(body), close=True)
