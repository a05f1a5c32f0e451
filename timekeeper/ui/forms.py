"""Dialogs and their fields. Bad input gets its message beside the field, and changes nothing."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCompleter,
    QDialog,
    QFileDialog,
    QLineEdit,
    QListWidget,
    QPushButton,
    QWidget,
)

from timekeeper.errors import RefusedError
from timekeeper.ui.theme import px
from timekeeper.ui.widgets import ENTER_KEYS, Item, button, column, label, one_line, row, set_role


class FieldError(RefusedError):
    """A refusal that is already on show beside its field."""

    def __init__(self, field: "Field", message: str) -> None:
        super().__init__(message)
        self.field = field


class Field(QWidget):
    """A control under its caption, with room for a message."""

    def __init__(self, caption: str, control: QWidget, hint: str = "") -> None:
        super().__init__()
        self.control = control
        self.caption = label(caption, "small")
        self.message = label(role="bad", wrap=True)
        if not control.accessibleName():
            control.setAccessibleName(caption)
        self.setFocusProxy(control)
        hints = [label(hint, "small", wrap=True)] if hint else []
        layout = column(self.caption, control, *hints, self.message, spacing=3)
        layout.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)
        self.message.hide()

    def complain(self, message: str) -> None:
        self.message.setText(message)
        self.message.setVisible(bool(message))
        if isinstance(self.control, QLineEdit):
            set_role(self.control, "bad" if message else "")

    @contextmanager
    def reading(self) -> Iterator[None]:
        """A refusal inside the block is shown here, and raised on as a `FieldError`."""
        try:
            yield
        except RefusedError as refusal:
            self.complain(str(refusal))
            raise FieldError(self, str(refusal)) from refusal
        self.complain("")


class TextField(Field):
    def __init__(self, caption: str, text: str = "", placeholder: str = "", hint: str = "") -> None:
        self.edit = QLineEdit(text)
        self.edit.setPlaceholderText(placeholder)
        super().__init__(caption, self.edit, hint)

    def text(self) -> str:
        return self.edit.text().strip()

    def complete_from(self, choices: Iterable[str]) -> None:
        completer = QCompleter(list(dict.fromkeys(filter(None, choices))), self.edit)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        self.edit.setCompleter(completer)


class NumberField(TextField):
    """A whole number, typed or stepped with the arrow keys. A spin box would drop a bad key in silence."""

    def __init__(self, caption: str, value: int, least: int, most: int, hint: str = "") -> None:
        super().__init__(caption, str(value), hint=hint)
        self.least, self.most = least, most
        self.edit.setMinimumWidth(px(44))

    def sizeHint(self) -> QSize:
        return QSize(max(px(52), self.caption.sizeHint().width()), super().sizeHint().height())

    def value(self) -> int:
        with self.reading():
            text = self.text().replace("−", "-").replace(" ", "").removeprefix("+")
            if (
                len(text) > 12
                or not text.removeprefix("-").isdecimal()
                or not self.least <= int(text) <= self.most
            ):
                raise RefusedError(f"Type a whole number from {self.least:,} to {self.most:,}.")
            return int(text)

    def set_value(self, value: int) -> None:
        self.edit.setText(str(value))

    def step(self, by: int) -> None:
        try:
            self.set_value(max(self.least, min(self.most, self.value() + by)))
        except FieldError:
            self.set_value(max(self.least, 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.step(1 if event.key() == Qt.Key.Key_Up else -1)
        else:
            event.ignore()


class Dialog(QDialog):
    """Fill `body`, call `add_buttons`, and override `submit`. Show it with `open`; it deletes itself."""

    def __init__(self, parent: QWidget | None, title: str, width: int = 460) -> None:
        super().__init__(parent)
        self.setWindowTitle(one_line(title))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.heading = label(title, "title")
        self.body: QBoxLayout = column(spacing=10)
        self.message = label(role="bad", wrap=True)
        self._layout = column(self.heading, (self.body, 1), self.message, spacing=10, margins=(20, 14))
        self.setLayout(self._layout)
        self.message.hide()
        self.setMinimumWidth(min(px(width), self.screen().availableSize().width()))

    def add_buttons(self, confirm: str | None, *left: Item, cancel: str = "Cancel") -> None:
        """`confirm` names the button that Enter presses. With None, there is only the one that closes."""
        self.cancel_button = button(cancel, self.reject)
        self.button_row = row(*left, None, self.cancel_button)
        self.confirm_button = button(confirm, self.accept, "primary") if confirm else self.cancel_button
        if confirm:
            self.button_row.addWidget(self.confirm_button)
        self._layout.addLayout(self.button_row)
        self.confirm_button.setDefault(True)

    def submit(self) -> None:
        """Carries the dialog out, or raises `RefusedError` to keep it open."""

    def accept(self) -> None:
        if self.attempt(self.submit):
            super().accept()

    def attempt(self, work: Callable[[], object]) -> bool:
        """Shows a refusal in the dialog. Returns whether the work was done."""
        self.complain("")
        try:
            work()
        except FieldError as refusal:
            refusal.field.setFocus()
        except RefusedError as refusal:
            self.complain(str(refusal))
        else:
            return True
        return False

    def complain(self, message: str) -> None:
        self.message.setText(message)
        self.message.setVisible(bool(message))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            # Qt's default button follows the focus, and can be left on one that was only tabbed past.
            focused = self.focusWidget()
            pressed = (
                focused if isinstance(focused, QPushButton) and focused.autoDefault() else self.confirm_button
            )
            if not event.isAutoRepeat():
                pressed.click()
        else:
            super().keyPressEvent(event)


def choice_list(name: str) -> QListWidget:
    made = QListWidget()
    made.setAccessibleName(name)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    # Or it would measure its rows before the style sheet pads them.
    made.ensurePolished()
    return made


def choose_file(
    parent: QWidget, title: str, kinds: str, then: Callable[[Path], object], save_as: Path | None = None
) -> QFileDialog:
    """Asks for a file to open or, given a suggestion in `save_as`, to write."""
    dialog = QFileDialog(parent, title, "", kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(save_as.suffix)
        dialog.setDirectory(str(save_as.parent))
        dialog.selectFile(save_as.name)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.accepted.connect(lambda: then(Path(dialog.selectedFiles()[0])))
    dialog.open()
    return dialog


def suggested_path(name: str, ending: str) -> Path:
    """In the documents folder, under a name that every system takes."""
    from platformdirs import user_documents_path

    stem = one_line("".join(letter if letter.isalnum() or letter in "-_" else " " for letter in name))[:60]
    folder = user_documents_path()
    return (folder if folder.is_dir() else Path.home()) / f"{stem or 'Campaign'} - Timekeeper{ending}"
