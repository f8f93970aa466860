"""Two versions of a program: what a change can have touched, and old code at a new place."""
