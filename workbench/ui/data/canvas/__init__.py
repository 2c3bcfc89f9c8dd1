"""The data as a scatter to draw on."""
