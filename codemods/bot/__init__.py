"""Offers the patch as a pull request, and keeps that pull request current."""
