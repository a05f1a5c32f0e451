"""Fields that take dice as well as numbers."""

from collections.abc import Callable

from timekeeper.errors import RefusedError
from timekeeper.rules.dice import Dice
from timekeeper.rules.typed_dice import TypedDice, has_dice, split_sign
from timekeeper.ui.kit.forms import NumberField, TextField, whole_number
from timekeeper.ui.kit.widgets import label, set_role


class ReadingLine:
    """Says how a field is read, as it is typed. Its `label` takes no room while there is nothing to say."""

    def __init__(self, read: Callable[[], str], *fields: TextField) -> None:
        self.label = label(role="accent", wrap=True)
        self.label.hide()
        self._read, self._fields = read, fields
        for field in fields:
            field.edit.textChanged.connect(field.forgive)
            field.complained.connect(self.refresh)

    def refresh(self) -> None:
        try:
            words, role = self._read(), "accent"
        except RefusedError as refusal:
            words, role = refusal.in_a_form(), "muted"
        if any(field.message.text() for field in self._fields):
            words = ""
        self.label.setText(words)
        set_role(self.label, role)
        self.label.setVisible(bool(words))


class CountField(NumberField):
    """`source` is the game's own dice: real ones are never asked for."""

    def __init__(self, caption: str, value: int, least: int, most: int, source: Dice) -> None:
        super().__init__(caption, value, least, most)
        self.dice = TypedDice(source)

    def value(self) -> int:
        if not has_dice(self.text()):
            return super().value()
        with self.reading():
            if split_sign(self.text())[0]:
                raise RefusedError("There is no count to change here. Type the dice with no sign in front.")
            return self.dice.count(self.text(), self.most)

    def changed_from(self, before: int) -> int:
        """A sign in front changes the count by so much, which may take it out of range."""
        sign, amount = split_sign(self.text())
        if not sign:
            return self.value()
        with self.reading():
            if has_dice(amount):
                return before + sign * self.dice.count(amount, self.most - (before if sign > 0 else 0))
            return before + sign * whole_number(amount, "Type a whole number, or dice such as 1d4.")

    def step(self, by: int) -> None:
        if not has_dice(self.text()):
            super().step(by)
