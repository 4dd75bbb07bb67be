"""A relay on loopback, between a browser and a server, whose lines can die without closing."""

import socket
from contextlib import suppress
from threading import Thread


class Relay:
    def __init__(self, port):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._ends, self._muted, self._is_cut = [], set(), False
        Thread(target=self._accept, args=(int(port),), daemon=True).start()

    def die(self, *, replies_only=False):
        """The lines that are open carry no more. New ones work."""
        for browser, server in self._ends:
            self._muted |= {server} if replies_only else {browser, server}

    def cut(self):
        """The lines are closed, and so is each new one until `mend`."""
        self._is_cut = True
        self._close(end for pair in self._ends for end in pair)

    def mend(self):
        self._is_cut = False

    def close(self):
        self._close([self._listener])
        self.cut()

    def _close(self, ends):
        for each in [*ends]:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self, port):
        with suppress(OSError):
            while True:
                pair = self._listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                self._ends.append(pair)
                if self._is_cut:
                    self._close(pair)
                for ends in (pair, pair[::-1]):
                    Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                if source not in self._muted:
                    target.sendall(data)
            if source not in self._muted:
                target.shutdown(socket.SHUT_WR)
