"""Trying an input of one's own on the network."""
