"""Lessons and labs: their files, their checks, and grading."""
