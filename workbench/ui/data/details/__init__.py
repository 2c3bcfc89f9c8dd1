"""The selected column, the classes, the split, and how the file was read."""
