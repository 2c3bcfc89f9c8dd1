"""Data sets, and how they become the numbers that a network sees."""
