"""The Data tab's view for collecting colours from photos."""
