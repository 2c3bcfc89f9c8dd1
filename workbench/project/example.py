"""A built-in data set, with what can be chosen about it and the set-up that shows it best."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from workbench.data.dataset import Dataset, Floats
from workbench.errors import InputError
from workbench.project.parameters import Parameter, Places
from workbench.project.project import Project

SetUp = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Example:
    title: str
    group: str
    teaches: str
    make: Callable[..., Dataset]
    """Takes the title, and each parameter's value by its name."""
    parameters: Mapping[str, Parameter] = field(default_factory=dict)
    suits: SetUp | Callable[..., SetUp] = field(default_factory=dict)
    """The set-up; or a function that gives it, from the parameters' values by name."""
    axes: tuple[int, int] = (0, 1)
    """The two inputs that a picture of it shows."""
    chosen: Mapping[str, Any] = field(default_factory=dict)

    @property
    def values(self) -> dict[str, Any]:
        return {name: self.chosen.get(name, parameter.default) for name, parameter in self.parameters.items()}

    @property
    def set_up(self) -> SetUp:
        return self.suits(**self.values) if callable(self.suits) else self.suits

    @property
    def places(self) -> Floats:
        """A row for each class that can be placed; most generators have none."""
        tables = (one.table(self.values) for one in self.parameters.values() if isinstance(one, Places))
        return next(tables, np.zeros((0, 3)))

    def using(self, **values: Any) -> Example:
        """The same generator with other values, which may be given as they are typed."""
        if unknown := sorted(values.keys() - self.parameters.keys()):
            raise InputError(f"{self.title} has no parameter called {unknown[0]}.")
        checked = {name: self.parameters[name].checked(value) for name, value in values.items()}
        return replace(self, chosen={**self.chosen, **checked})

    def dataset(self) -> Dataset:
        dataset = self.make(self.title, **self.values)
        changes = [
            "clouds placed by hand" if isinstance(one, Places) else f"{one.title.lower()} = {value}"
            for one, value in zip(self.parameters.values(), self.values.values(), strict=True)
            if value != one.default
        ]
        notes = (f"Generated with {', '.join(changes)}.",) if changes else ()
        return replace(dataset, notes=dataset.notes + notes, built_in=True, generated_with=self.chosen)

    def project(self) -> Project:
        return Project.suggested(self.dataset(), self.set_up)

    def options(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The user's options, with as much of the set-up as still goes with them."""
        set_up = dict(self.set_up)
        # A set-up's parts were chosen for each other, so another way of learning voids all but those for the data.
        voiding = {"rule", "activation", "output_activation", "loss", "batch", "batch_gradient", "momentum"}
        if "rule" in set_up:
            voiding = {"rule", "hidden", "activation", "output_activation", "loss"}
        if given.keys() & voiding:
            set_up = {name: value for name, value in set_up.items() if name in ("split", "scale")}
        if "epochs" in given:
            set_up.pop("stop_mse", None)
        return set_up | dict(given)
