"""Runs inside the project's own Python, 3.10 or later, and needs nothing but pytest."""
