"""A trace written out as on paper. The screen, the quiz and every export show these same lines."""
