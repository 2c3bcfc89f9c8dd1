"""The PDF report of a project."""
