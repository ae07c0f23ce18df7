"""An ONOS that the lab runs itself, from a private copy of an installation folder."""

import os
import re
import shutil
import signal
import subprocess
import time
from argparse import Namespace
from pathlib import Path

from .namespaces import LOOPBACK
from .onos import Onos
from .system import SCRATCH, LabError, execute, run, say, spawn

_ATTEMPTS = 3
# Ends an attempt in which ONOS is busy to no purpose.
_ATTEMPT_SECONDS = 240
_POLL_SECONDS = 0.25


class Server:
    def __init__(self, options: Namespace, onos: Onos, logs: Path) -> None:
        if not re.fullmatch(r"[\w.@+-]+ [\w.@+-]+", f"{onos.user} {onos.password}", re.ASCII):
            raise LabError("ONOS_WEB_USER and ONOS_WEB_PASS may hold only letters, digits and _.@+-")
        self._onos = onos
        self._original: Path = options.onos
        self._patience_seconds: float = options.patience
        self._home = SCRATCH / "onos"
        self._logs = logs
        self._process: subprocess.Popen[bytes] | None = None
        self._has_state = False
        self._environment = {**os.environ, "ONOS_IP": LOOPBACK, "ONOS_HOME": str(self._home)}
        self._environment["ONOS_APPS"] = ",".join(filter(None, ["openflow", os.environ.get("ONOS_APPS")]))
        # These files are named by process id in a shared /tmp, and two labs may use the same ids.
        self._environment["EXTRA_JAVA_OPTS"] = "-XX:-UsePerfData"
        if options.java_home:
            self._environment["JAVA_HOME"] = str(options.java_home)
        for earlier in ("onos.log", "karaf.log"):
            (logs / earlier).unlink(missing_ok=True)

    def start(self) -> None:
        """Starts from a new copy until ONOS has once been ready, and after that from the state that it left."""
        if self._process:
            return
        if not self._has_state:
            self._copy()
        self._process = spawn([f"{self._home}/bin/onos-service"], self._logs / "onos.log", self._environment)

    def wait_until_ready(self, app: bool = False) -> None:
        """Waits for ONOS, and for the app if asked. Starts ONOS again if it stalls, with twice the patience."""
        for attempt in range(1, _ATTEMPTS + 1):
            fault = self._watch(app, self._patience_seconds * 2 ** (attempt - 1))
            if not fault:
                self._has_state = True
                return
            log = "\n".join(line[:300] for line in self._log("karaf.log").splitlines()[-15:])
            say(f"ONOS stalled in attempt {attempt} of {_ATTEMPTS}: {fault}\nThe end of karaf.log:\n{log}")
            self._dump_threads()
            if attempt < _ATTEMPTS:
                self.kill()
                self.start()
        raise LabError(f"ONOS stalled {_ATTEMPTS} times: {fault}")

    def kill(self) -> None:
        if self._process:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self._process = None

    def _copy(self) -> None:
        shutil.rmtree(self._home, ignore_errors=True)
        run("cp", "-RL", str(self._original), str(self._home))
        karaf = next(self._home.glob("*karaf*/bin/karaf")).parents[1]
        # The folder may have been run before, and may belong to a cluster.
        for state in (karaf / "data", karaf / "instances", self._home / "config"):
            shutil.rmtree(state, ignore_errors=True)
        (karaf / "data").mkdir()
        (karaf / "data/log").symlink_to(self._logs)
        (karaf / "etc/keys.properties").write_text("")
        (karaf / "etc/users.properties").write_text(
            f"{self._onos.user} = {self._onos.password},group,admin,manager,viewer,systembundles,ssh,webconsole\n"
            f"guest = {self._onos.password},group,viewer,ssh\n"
        )

    def _watch(self, app: bool, patience_seconds: float) -> str | None:
        """Polls until ONOS is ready, or returns the fault at which it has stalled.

        Only idle time counts against the patience, so a slow or loaded machine is not taken for a stall. The log and
        the CPU time would be poorer signs of progress, because the polls themselves add to both.
        """
        idle_seconds = 0.0
        started = sampled = time.monotonic()
        while fault := self._onos.fault(app):
            time.sleep(_POLL_SECONDS)
            now = time.monotonic()
            if not self._busy():
                idle_seconds += now - sampled
            sampled = now
            if idle_seconds > patience_seconds or now - started > _ATTEMPT_SECONDS:
                return f"after {now - started:.0f} s, {idle_seconds:.0f} of them idle, {fault}"
        return None

    def _busy(self) -> bool:
        """Whether any of ONOS's threads runs, or waits for a CPU or a disk. Raises if ONOS has failed outright."""
        if not self._process or self._process.poll() is not None:
            raise LabError(f"ONOS stopped:\n{self._log('onos.log')[-2000:].strip()}")
        # Karaf stays up when this happens.
        _, failed, cause = self._log("karaf.log").partition("Error installing boot features")
        if failed:
            raise LabError(f"ONOS did not start: {failed}{cause[:2000]}")
        states = execute(["ps", "-L", "-o", "state=", "--sid", str(self._process.pid)])["out"]
        return "R" in states or "D" in states

    def _dump_threads(self) -> None:
        """Has the JVM write its stacks to onos.log. It gives no sign of having finished."""
        if self._process:
            os.killpg(self._process.pid, signal.SIGQUIT)
            time.sleep(1)

    def _log(self, name: str) -> str:
        file = self._logs / name
        return file.read_text(errors="replace") if file.exists() else ""
