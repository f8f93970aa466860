"""Compares a program with its base: which instance became which."""
