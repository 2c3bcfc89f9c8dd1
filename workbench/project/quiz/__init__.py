"""A trace as an exercise: what is given, what is asked, and how an answer is marked."""
