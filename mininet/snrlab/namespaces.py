"""The lab's own namespaces, and the few TCP ports that cross their border."""

import contextlib
import ctypes
import os
import queue
import select
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from .system import SCRATCH, LabError, say

LOOPBACK = "127.0.0.1"
HOSTNAME = "snr-lab"
_MOUNT, _UTS, _IPC, _PID, _NET = 0x20000, 0x4000000, 0x8000000, 0x20000000, 0x40000000
_PR_SET_PDEATHSIG = 1
_GRACE_SECONDS = 30
_libc = ctypes.CDLL(None, use_errno=True)


class Network:
    """A network namespace, in which sockets can be opened from any other."""

    def __init__(self, pid: int | str = "self") -> None:
        self._handle = os.open(f"/proc/{pid}/ns/net", os.O_RDONLY)

    def listen(self, address: str, port: int) -> socket.socket:
        try:
            return self._inside(lambda: socket.create_server((address, port)))
        except OSError as error:
            raise LabError(f"cannot listen on {address}:{port}: {os.strerror(error.errno or 0)}") from None

    def connect(self, address: str, port: int) -> socket.socket:
        return self._inside(lambda: socket.create_connection((address, port)))

    def _inside(self, action: Callable[[], socket.socket]) -> socket.socket:
        # The namespace belongs to a thread, and a socket stays in the one that it was made in.
        with ThreadPoolExecutor(1, initializer=lambda: _call("setns", self._handle, _NET)) as visitor:
            return visitor.submit(action).result()


def relay(listener: socket.socket, network: Network, address: str, port: int, delay_ms: float = 0) -> int:
    """Passes each connection on to a port in a namespace, with this delay each way. Returns the listener's port."""

    def read(source: socket.socket, chunks: queue.Queue[tuple[float, bytes]]) -> None:
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                chunks.put((time.monotonic() + delay_ms / 1000, data))
        chunks.put((0, b""))

    def copy(source: socket.socket, sink: socket.socket) -> None:
        chunks: queue.Queue[tuple[float, bytes]] = queue.Queue()
        threading.Thread(target=read, args=(source, chunks), daemon=True).start()
        with contextlib.suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for due, data in iter(chunks.get, (0, b"")):
                time.sleep(max(0, due - time.monotonic()))
                sink.sendall(data)
        with contextlib.suppress(OSError):
            sink.shutdown(socket.SHUT_WR)

    def serve(client: socket.socket) -> None:
        with client, contextlib.suppress(OSError), network.connect(address, port) as server:
            threading.Thread(target=copy, args=(client, server), daemon=True).start()
            copy(server, client)

    def accept() -> None:
        while True:
            threading.Thread(target=serve, args=(listener.accept()[0],), daemon=True).start()

    threading.Thread(target=accept, daemon=True).start()
    return int(listener.getsockname()[1])


def isolate() -> None:
    """Returns in a new process with its own network, processes, mounts and host name.

    When that process ends, the kernel destroys them all: the lab has nothing to clean up. It gets SIGTERM when the
    caller does, or dies, or loses its parent.
    """
    parent = os.pidfd_open(os.getppid())
    _call("unshare", _PID)
    # Ctrl-C reaches all three processes, and is for the last one to interpret.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if init := os.fork():
        _watch(parent, init)
    _call("prctl", _PR_SET_PDEATHSIG, signal.SIGTERM)
    signal.signal(signal.SIGTERM, lambda *_: os._exit(1))
    _call("unshare", _MOUNT | _UTS | _IPC | _NET)
    if lab := os.fork():
        _reap(lab)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    subprocess.run(["mount", "--make-rprivate", "/"], check=True)
    for kind, place in (("proc", "/proc"), ("sysfs", "/sys"), ("tmpfs", "/run")):
        subprocess.run(["mount", "-n", "-t", kind, kind, place], check=True)
    os.chmod("/run", 0o755)
    SCRATCH.mkdir()
    socket.sethostname(HOSTNAME)


def _watch(parent: int, init: int) -> None:
    child = os.pidfd_open(init)
    for stop in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda *_: os.kill(init, signal.SIGTERM))
    if child not in select.select([parent, child], [], [])[0]:
        os.kill(init, signal.SIGTERM)
    os._exit(os.waitstatus_to_exitcode(os.waitpid(init, 0)[1]))


def _reap(lab: int) -> None:
    """Process 1 collects the daemons that hosts leave behind, and ends with the lab."""

    def stop(*_: object) -> None:
        os.kill(lab, signal.SIGTERM)
        signal.alarm(_GRACE_SECONDS)

    def give_up(*_: object) -> None:
        say("The lab did not stop in time, and was killed.")
        os._exit(1)

    signal.signal(signal.SIGTERM, stop)
    signal.signal(signal.SIGALRM, give_up)
    while True:
        pid, status = os.wait()
        if pid == lab:
            os._exit(os.waitstatus_to_exitcode(status))


def _call(function: str, *arguments: int) -> None:
    if getattr(_libc, function)(*arguments):
        raise LabError(f"the lab needs namespaces, but {function} failed: {os.strerror(ctypes.get_errno())}")
