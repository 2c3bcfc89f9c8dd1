"""The parts of a project file. `put_…` stores arrays and gives the JSON; `take_…` checks both and undoes it."""
