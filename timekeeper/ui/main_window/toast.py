"""The passing message at the window's foot."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from timekeeper.ui.kit.widgets import set_role

_TOAST_MS = 5000


class Toast(QLabel):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._timer: QTimer | None = None
        set_role(self, "toast")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def tell(self, text: str) -> None:
        self.setText(text)
        self.fit()
        self.show()
        self.raise_()
        if self._timer is None:
            self._timer = QTimer(self)
            self._timer.setSingleShot(True)
            self._timer.timeout.connect(self.hide)
        self._timer.start(_TOAST_MS)

    def fit(self) -> None:
        window = self.window()
        self.setWordWrap(False)
        self.ensurePolished()
        width = min(self.sizeHint().width() + 4, window.width() - 40)
        self.setWordWrap(True)
        self.resize(width, self.heightForWidth(width))
        self.move((window.width() - width) // 2, window.height() - self.height() - 24)
