"""The error over two weights."""
