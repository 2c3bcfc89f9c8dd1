"""The preview of a data file, in which each guess can be changed."""
