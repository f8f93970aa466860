"""Pairs the resources that vanished with those that appeared, whatever the language.

A language describes both versions of its code as `Snapshot`s, calls `match`, and writes a cure
for each `Rename`.
"""
