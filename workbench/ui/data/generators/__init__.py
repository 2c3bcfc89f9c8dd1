"""The gallery of generators and built-in data sets."""
