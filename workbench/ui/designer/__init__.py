"""The network designer, which is always in view."""
