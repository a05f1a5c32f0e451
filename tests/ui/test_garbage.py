import gc
import threading

from PySide6.QtCore import QAbstractEventDispatcher, QEventLoop, QTimer

from timekeeper.ui.kit.garbage import collect_if_due, collect_only_on_this_thread


def test_garbage_that_another_thread_makes_is_collected_on_the_windows(qapp):
    threads = set()

    class Knot:
        def __init__(self):
            self.itself = self

        def __del__(self):
            threads.add(threading.current_thread())

    gc.enable()
    collect_only_on_this_thread()
    worker = threading.Thread(target=lambda: [bool(Knot()) for _ in range(5000)])
    worker.start()
    worker.join()
    loop = QEventLoop()
    QTimer.singleShot(20, loop.quit)
    loop.exec()
    QAbstractEventDispatcher.instance().aboutToBlock.disconnect(collect_if_due)
    assert threads == {threading.current_thread()}
