"""Networks and how they learn. Nothing here knows about files or windows."""
