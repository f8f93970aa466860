"""Traps of `tf-data-source-locals`."""

from tests.generated.code import Code, block
from tests.generated.draft import template
from tests.generated.repetition import Repetition, Resource


def deferred_policy(draft, bucket=None):
    """A policy document that reads a bucket of the case, or else topics of its own."""
    read = bucket or _topic(draft)
    follows = draft.maybe()
    repetition = read.repetition if follows else Repetition(draft, ["single", "single", "switch"])
    statements = [_statement(draft, read, follows)]
    if draft.maybe(0.25):
        statements.append(_statement(draft, _topic(draft), follows=False))
    if draft.maybe(0.2):
        label = draft.name("included")
        draft.add(f'data "aws_iam_policy_document" "{label}"', _statement(draft, read, False))
        statements.insert(
            0, f"source_policy_documents = [data.aws_iam_policy_document.{label}.json]"
        )
    if draft.maybe(0.08):
        statements.append(f"depends_on = [{read.address}]")
    label = draft.name("document")
    draft.add(f'data "aws_iam_policy_document" "{label}"', repetition.around(statements))
    document = Resource(repetition, f"data.aws_iam_policy_document.{label}")
    repetition.resource("terraform_data", "policy", f"input = {document.own('json')}")


def _topic(draft):
    repetition = Repetition(draft)
    topic = repetition.resource("aws_sns_topic", "topic", name_in="name")
    repetition.finish()
    return topic


def _statement(draft, read, follows):
    actions = f"actions = {draft.spell(['sns:Publish'], [['s3:GetObject']])}"
    attribute = draft.one_of("arn", "arn", "id")
    if follows:
        own = read.own(attribute)
        listed = draft.one_of(own, template(Code(own), "/*"), f'format("%s/*", {own})')
        return block("statement", actions, f"resources = [{listed}]")
    every = read.every(attribute)
    match draft.chance.randrange(4):
        case 0:
            content = block("content", actions, "resources = [statement.value]")
            return block('dynamic "statement"', f"for_each = {every}", content)
        case 1:
            every = f'[for arn in {every} : "${{arn}}/*"]'
        case 2 if read.repetition.kind in ("switch", "enabled"):
            # Only the condition keeps this from reading an instance that isn't there.
            is_on = read.repetition.over.removesuffix(" ? 1 : 0")
            one = f"{read.address}{'[0]' * (read.repetition.kind == 'switch')}.{attribute}"
            content = block("content", actions, f"resources = [{one}]")
            return block('dynamic "statement"', f"for_each = {is_on} ? [1] : []", content)
    return block("statement", actions, f"resources = {every}")
