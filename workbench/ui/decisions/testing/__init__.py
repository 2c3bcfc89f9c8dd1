"""Testing the network against noise, and against nearest neighbour."""
