"""The trials of verify.py."""
