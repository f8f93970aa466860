"""Reads resources as claims on settings, and cures those that have two owners."""
