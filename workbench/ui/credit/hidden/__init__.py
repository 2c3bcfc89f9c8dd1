"""What the hidden layers make of the samples."""
