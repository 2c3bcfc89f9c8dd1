"""Homework: the quiz, and the trace on the clipboard and on paper."""
