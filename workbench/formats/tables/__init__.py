"""From a grid of cells to typed columns with roles, whichever format the cells came from."""
