"""Rules out the edits that can lose nothing, with Python's own parser, which is quick.

It may take a harmless edit for a harmful one, which only costs time, and never the reverse.
"""
