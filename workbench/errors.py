"""The one error that users are meant to see."""


class InputError(ValueError):
    """A file, setting or request that cannot be used. Its message names the cause in plain words."""
