"""Reads and edits Python for `codemods.pulumi`. Nothing else imports libcst."""
