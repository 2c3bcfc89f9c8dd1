"""The page on which an experiment is planned and started."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QScrollArea

from workbench import experiments
from workbench.errors import InputError
from workbench.experiments import PRESETS, Experiment, Plan
from workbench.experiments.opening import as_set_up_for, changed_since
from workbench.experiments.pins import unused_name
from workbench.experiments.telling import describe_estimate, describe_size, describe_skipped
from workbench.experiments.variables import title_of
from workbench.learning.settings import as_text
from workbench.project.project import Project
from workbench.ui.document import Edit
from workbench.ui.experiments.form import PlanForm
from workbench.ui.experiments.search import Search
from workbench.ui.jobs import Newest
from workbench.ui.widgets.controls import Button, column, divider, label, row, shortened, tip
from workbench.ui.widgets.notice import Notice
from workbench.ui.widgets.view import View
from workbench.ui.workspace import Workspace

_QUESTIONS = {
    "Restarts only": "How much is down to the luck of the starting weights?",
    "Hidden size": "How many hidden units does this data need?",
    "Learning rate": "Which rates crawl, and which overshoot?",
    "Compare the rules": "Which learning rule does best here?",
    "Find me a good network": "Try layers, activations and rules together.",
}
_FIRST_PRESET, _TYPING_MS, _MARGINS = "Hidden size", 250, (12, 10, 10, 10)


class Draft(NamedTuple):
    experiment: Experiment | None
    refusal: str = ""
    success: str = ""
    skipped: str = ""
    notes: str = ""


def _draft(project: Project, plan: Plan, name: str) -> Draft:
    try:
        made = experiments.design(project, plan, name)
    except InputError as error:
        return Draft(None, str(error))
    notes = " ".join([experiments.ranked_by(made), *experiments.remarks(made)])
    return Draft(made, "", experiments.success_means(made), describe_skipped(made), notes)


def _drift(project: Project, plan: Plan | None) -> str:
    """How this experiment would start otherwise than the last did, in what it does not vary."""
    if not (plan and project.notebook.experiments):
        return ""
    changes = [
        f"{title_of(name)} is {as_text(getattr(project.settings, name))}, not {as_text(old)}"
        for name, old in changed_since(project, project.notebook.experiments[-1]).items()
        if name not in plan.varied
    ]
    return f"Since the last experiment: {shortened('; '.join(changes), 150)}." if changes else ""


class SetUpPage(View):
    started = Signal(object)

    def __init__(self, workspace: Workspace, search: Search) -> None:
        super().__init__(workspace)
        self._search, self._preset, self._wants_to_run = search, _FIRST_PRESET, False
        self.draft: Draft | None = None
        self.form = PlanForm(workspace)
        self.form.edited.connect(self._follow_typing)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._typing.timeout.connect(self.refresh)
        self._drafts = Newest(workspace.planning, self._show_draft, self)
        self._estimates = Newest(workspace.planning, self._show_estimate, self)
        search.changed.connect(self.refresh_soon)

        self.presets = {title: Button(title, "", partial(self.use_preset, title), "preset") for title in PRESETS}
        self._questions = QFrame()
        questions = column(label("Start from", "title"), gap=3, margins=_MARGINS)
        for title, button in self.presets.items():
            button.setCheckable(True)
            button.setAccessibleDescription(_QUESTIONS.get(title, ""))
            button.setSizePolicy(button.sizePolicy().Policy.Expanding, button.sizePolicy().Policy.Fixed)
            questions.addSpacing(6)
            questions.addWidget(button)
            questions.addWidget(label(_QUESTIONS.get(title, ""), "caption", wrap=True))
        questions.addStretch(1)
        self._questions.setLayout(questions)

        self.skipped, self.refusal, self.notes = Notice("note"), Notice("error"), label(role="caption", wrap=True)
        self.put_back = Button("Put back", clicked=self._put_back, role="link")
        self.drift = Notice("note", self.put_back)
        self.size_line, self.time_line = label(role="title", wrap=True), label(role="caption", wrap=True)
        self.run = Button("Run", "play", self._run, "action")
        self.run.setAccessibleName("Run the experiment")
        self._scrolled = scrolled = QScrollArea(widgetResizable=True)
        scrolled.setWidget(self.form)
        scrolled.viewport().setObjectName("plain")
        scrolled.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scrolled.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        foot = row(column(self.size_line, self.time_line, gap=1), self.run)
        foot.setStretch(0, 1)
        plan, heading = QFrame(), label("Try every combination of", "title")
        notices = (self.drift, self.skipped, self.refusal, self.notes)
        body = column(heading, scrolled, *notices, divider(None, 1), foot, margins=_MARGINS)
        body.setStretch(1, 1)
        plan.setLayout(body)
        for card in (self._questions, plan):
            card.setObjectName("card")
        self.setLayout(row(self._questions, plan))

    def hasHeightForWidth(self) -> bool:
        return False

    def resizeEvent(self, _: object) -> None:
        self._questions.setFixedWidth(220 if self.width() > 760 else 194)

    def use_preset(self, title: str) -> None:
        self._preset = title
        self.form.fill(PRESETS[title](self.workspace.project))
        self.refresh()

    def use_plan(self, plan: Plan) -> None:
        self._preset = ""
        self.form.fill(plan)
        self.refresh()

    def _follow_typing(self) -> None:
        self._preset = ""
        self._typing.start()

    def refresh(self) -> None:
        project, running = self.workspace.project, self._search.running
        for title, button in self.presets.items():
            button.setChecked(title == self._preset)
        if self._typing.isActive():
            return
        ground = (project.samples, project.settings, project.start)
        if self.is_new("project", *ground) and self._preset:
            self.form.fill(PRESETS[self._preset](project))
        plan = self.form.read()
        self.drift.say(_drift(project, plan))
        if self.is_new("plan", plan, self._preset, *ground):
            self._drafts.forget()
            self._estimates.forget()
            self.draft = None
            if plan:
                self._drafts.request(partial(_draft, project, plan, self._preset))
            else:
                self._show_draft(Draft(None))
        made = self.draft and self.draft.experiment
        why_not = "Another experiment is running. Wait for it, or cancel it." if running else ""
        why_not = why_not or ("Put right what is marked in red." if self.draft and not made else "")
        self.run.setEnabled(not why_not)
        self.run.setToolTip(tip(why_not))
        if self.is_new("estimate", made, why_not, self.workspace.engine.ready):
            self._estimates.forget()
            self.time_line.setText(why_not or "Timing a few runs…")
            if made and not why_not and self.workspace.engine.ready:
                self._estimates.request(partial(experiments.estimate, made))

    def _put_back(self) -> None:
        project = self.workspace.project

        def prepare() -> Edit:
            before = experiments.Reproduced(as_set_up_for(project, project.notebook.experiments[-1]), "", None)
            return lambda now: experiments.with_run_opened(now, before) if now.dataset is project.dataset else now

        if project.notebook.experiments:
            self.workspace.runner.pause()
            self.workspace.edit_slowly("Put the settings back", prepare)

    def _show_draft(self, draft: Draft) -> None:
        self.draft, wanted, self._wants_to_run = draft, self._wants_to_run, False
        self.size_line.setText(describe_size(draft.experiment) if draft.experiment else "Nothing to run yet")
        self.refusal.say(draft.refusal)
        self.skipped.say(draft.skipped)
        self.form.success.setText(draft.success)
        self.notes.setText(draft.notes)
        QTimer.singleShot(50, self, self._bring_into_view)  # once the form has been laid out again
        self._run() if wanted and draft.experiment else self.refresh_soon()

    def _bring_into_view(self) -> None:
        if part := self.form.first_trouble or self.form.focusWidget():
            self._scrolled.ensureWidgetVisible(part, 0, 40)

    def _show_estimate(self, seconds: float) -> None:
        if self.draft and self.draft.experiment:
            self.time_line.setText(describe_estimate(self.draft.experiment, seconds, experiments.all_cores()))

    def _run(self) -> None:
        """A click straight after typing runs what was typed, once it has been checked."""
        self._typing.stop()
        self.refresh()
        self._wants_to_run = self.draft is None
        if self.draft and (made := self.draft.experiment) and not self._search.running:
            self._estimates.forget()
            name = unused_name(made.name, [one.name for one in self.workspace.project.notebook.experiments])
            self._search.start(made := replace(made, name=name, identity=object()))
            self.started.emit(made)
