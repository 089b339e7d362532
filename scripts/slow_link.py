"""A proxy on loopback that holds every byte back, to stand in for a kernel that is far away."""

import contextlib
import socket
import threading
import time
from collections.abc import Iterator
from queue import SimpleQueue


@contextlib.contextmanager
def slow_link(port: int, round_trip: float, bits_a_second: float = 5e6) -> Iterator[int]:
    """A port that leads to this one, with so many seconds added to each round trip."""

    def accept() -> None:
        with contextlib.suppress(OSError):  # the listener was closed
            while True:
                near = listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", port))
                for source, target in ((near, far), (far, near)):
                    target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    _relay(source, target, round_trip / 2, bits_a_second)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield listener.getsockname()[1]


def _relay(source: socket.socket, target: socket.socket, delay: float, rate: float) -> None:
    in_transit: SimpleQueue[tuple[float, bytes]] = SimpleQueue()

    def receive() -> None:
        sent = 0.0  # when the link will have carried all that it was given
        with contextlib.suppress(OSError):
            while data := source.recv(1 << 16):
                sent = max(sent, time.monotonic()) + 8 * len(data) / rate
                in_transit.put((sent + delay, data))
        in_transit.put((0, b""))

    def deliver() -> None:
        with target, contextlib.suppress(OSError):
            for due, data in iter(in_transit.get, (0, b"")):
                time.sleep(max(due - time.monotonic(), 0))
                target.sendall(data)
            target.shutdown(socket.SHUT_RDWR)

    for work in (receive, deliver):
        threading.Thread(target=work, daemon=True).start()
