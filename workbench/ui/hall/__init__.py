"""The lecture hall: presenting, maximising one view, and the clicker."""
