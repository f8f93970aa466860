"""Runs a Pulumi program and writes down what it registers.

This package is copied out and run by the project's own interpreter, which may be as old as
Python 3.9. It imports the standard library, the Pulumi SDK and itself, and nothing else.
`draws`, `ledger`, `stand_ins` and `wire` need no SDK, and serve Node programs too.
"""
