"""A run's figures, as a table."""

from workbench.data.dataset import Part
from workbench.formats.csv_tables import Rows, rows_of
from workbench.learning.history import History
from workbench.project.project import Project


def history_rows(project: Project, history: History) -> Rows:
    """A row for each epoch that the run has kept. Accuracy is from 0 to 1."""
    columns = {"epoch": history.epochs, "train_mse": history.mse}
    validated = len(project.samples.rows(Part.VALIDATION)) > 0
    if validated:
        columns["validation_mse"] = history.validation_mse
    if project.dataset.classes:
        columns["train_accuracy"] = history.accuracy
        if validated:
            columns["validation_accuracy"] = history.validation_accuracy
    if project.settings.rule == "perceptron":
        columns["mistakes"] = history.mistakes
    return rows_of(columns.items())
