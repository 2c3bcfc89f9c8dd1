"""The Credit tab."""
