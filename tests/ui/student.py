"""Works the lesson panel with real clicks, as a student or an instructor."""

from PySide6.QtWidgets import QAbstractButton, QWidget


class Student:
    def __init__(self, user):
        self.user, self.pages = user, user.window.lessons.pages

    @property
    def attempt(self):
        return self.pages.desk.attempt

    @property
    def cards(self):
        return self.pages.step.cards

    def settle(self):
        for _ in range(2):  # a goal is marked after the views have caught up
            self.user.settle()

    def press(self, widget):
        self.user.click(widget)
        self.settle()

    def menu(self, text):
        self.user.choose(self.user.window.menus.lessons, text)
        self.settle()

    def open_built_in(self, number):
        self.menu("All lessons")
        self.press(self.pages.gallery.entries[number - 1])

    def open_lab(self, path, name):
        self.user.window.files.open(path)
        self.settle()
        self.give_name(name)

    def give_name(self, name):
        self.user.type(self.pages.welcome.name, name)
        self.settle()

    def next(self):
        self.press(self.pages.step.next)

    def choose(self, card, option):
        """Options count from 1."""
        self.press(card.options[option - 1])

    def type(self, card, text):
        """A number, with Enter, or a sentence."""
        self.user.type(card.field, text) if hasattr(card.field, "returnPressed") else self.write(card.field, text)
        self.settle()

    def write(self, field, text):
        field.setFocus()
        field.selectAll()
        self.user.qtbot.keyClicks(field, text)

    def named(self, name, within=None):
        """The last control in sight with this accessible name."""
        found = (within or self.pages).findChildren(QWidget)
        return [one for one in found if one.accessibleName() == name and one.isVisible()][-1]

    def press_named(self, name, within=None):
        button = self.named(name, within)
        assert isinstance(button, QAbstractButton)
        button.click()  # a check box's middle may be past its text
        self.settle()

    def hand_in(self, path):
        self.user.choose(self.user.window.menus.file, "Save")
        self.user.name_file(path)
