"""The Data tab's view of inputs that are pixels."""
