"""Running programs and waiting for their effects."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypedDict

PROJECT = Path(__file__).resolve().parents[2]
# On the lab's private /run, so it vanishes with the lab, however that ends.
SCRATCH = Path("/run/snr-lab")
_ACCEPTS_CONNECTIONS = "00010000"

Json = dict[str, Any]


class LabError(Exception):
    """A failure that its message explains in full."""


class Outcome(TypedDict):
    status: int
    out: str
    err: str


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def execute(argv: Sequence[str], text: str = "", seconds: float = 120, env: Mapping[str, str] | None = None) -> Outcome:
    """Runs a program to its end, with `text` as its input."""
    # Files rather than pipes, which a daemon that the program starts would hold open.
    with tempfile.TemporaryFile(dir=SCRATCH) as out, tempfile.TemporaryFile(dir=SCRATCH) as err:
        try:
            done = subprocess.run(argv, input=text.encode(), stdout=out, stderr=err, timeout=seconds, env=env)
        except subprocess.TimeoutExpired:
            raise LabError(f"{' '.join(argv)} did not end within {seconds:g} s") from None
        out.seek(0)
        err.seek(0)
        return Outcome(
            status=done.returncode, out=out.read().decode(errors="replace"), err=err.read().decode(errors="replace")
        )


def run(*argv: str, text: str = "") -> str:
    """Returns the output of a program that must succeed."""
    outcome = execute(argv, text)
    if outcome["status"]:
        raise LabError(f"{' '.join(argv)} failed: {outcome['err'].strip()}")
    return outcome["out"]


def spawn(argv: Sequence[str], log: Path, env: Mapping[str, str] | None = None) -> subprocess.Popen[bytes]:
    """Starts a daemon, in a session of its own so that Ctrl-C at the prompt passes it by."""
    with log.open("ab") as output:
        return subprocess.Popen(
            argv, stdin=subprocess.PIPE, stdout=output, stderr=output, env=env, start_new_session=True
        )


def within(pid: int) -> list[str]:
    """The prefix that runs a command on the Mininet node whose shell has this process id."""
    return ["mnexec", "-a", str(pid)]


def listening(pid: int, path: str) -> bool:
    """Whether a Unix socket in this process's network takes connections. Its file appears a moment before it does."""
    sockets = map(str.split, Path(f"/proc/{pid}/net/unix").read_text().splitlines())
    return any(fields[-1] == path and fields[3] == _ACCEPTS_CONNECTIONS for fields in sockets)


def wait_for(what: str, condition: Callable[[], object], seconds: float = 120) -> None:
    deadline = time.monotonic() + seconds
    pause = 0.005
    while not condition():
        if time.monotonic() > deadline:
            raise LabError(f"gave up waiting for {what} after {seconds:g} s")
        time.sleep(pause)
        pause = min(2 * pause, 0.25)
