"""Holds Ctrl-C back while kernels run."""

import signal
import threading
from typing import Self


class CtrlC:
    """Inside, the first Ctrl-C only sets `pressed`.

    A KeyboardInterrupt that falls into a kernel's return would come out as a SystemError.
    """

    def __enter__(self) -> Self:
        self.pressed = False
        self._holding = (
            threading.current_thread() is threading.main_thread()
            and signal.getsignal(signal.SIGINT) is signal.default_int_handler
        )
        if self._holding:
            signal.signal(signal.SIGINT, self._note)
        return self

    def __exit__(self, *error: object) -> None:
        if self._holding:
            signal.signal(signal.SIGINT, signal.default_int_handler)

    def _note(self, *signalled: object) -> None:
        self.pressed = True
        self.__exit__()
