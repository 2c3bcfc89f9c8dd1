"""The Decisions tab."""
