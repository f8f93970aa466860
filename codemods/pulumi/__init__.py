"""Pulumi programs, whatever their language: what rules ask about them, and how they edit them.

A language's adapter implements the protocols here. Types are spelled as `pulumi_aws.s3.Bucket`,
and properties and options in snake case.
"""
