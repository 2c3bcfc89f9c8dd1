"""Making a lab in the window."""
