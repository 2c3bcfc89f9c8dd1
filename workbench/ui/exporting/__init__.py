"""Taking results away: pictures of views, their numbers, and the report."""
