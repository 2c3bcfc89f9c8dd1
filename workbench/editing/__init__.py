"""Changes to a data set. Each gives the next one, for `project.data_edits`, or raises `InputError`."""
