"""Blame and weight changes over the whole run."""
