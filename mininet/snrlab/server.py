"""An ONOS that the lab runs itself, from a private copy of an installation folder."""

import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

from .namespaces import LOOPBACK
from .onos import Onos
from .system import SCRATCH, LabError, run, spawn, wait_for

_BOOT_SECONDS = 600
_SERVICES = ("v1/applications", "v1/flows", "v1/hosts", "v1/links")


class Server:
    def __init__(self, folder: Path, java_home: Path | None, onos: Onos, logs: Path) -> None:
        if not re.fullmatch(r"[\w.@+-]+ [\w.@+-]+", f"{onos.user} {onos.password}", re.ASCII):
            raise LabError("ONOS_WEB_USER and ONOS_WEB_PASS may hold only letters, digits and _.@+-")
        self._onos = onos
        self._home = SCRATCH / "onos"
        self._logs = logs
        self._process: subprocess.Popen[bytes] | None = None
        self._environment = {**os.environ, "ONOS_IP": LOOPBACK, "ONOS_HOME": str(self._home)}
        self._environment["ONOS_APPS"] = ",".join(filter(None, ["openflow", os.environ.get("ONOS_APPS")]))
        # These files are named by process id in a shared /tmp, and two labs may use the same ids.
        self._environment["EXTRA_JAVA_OPTS"] = "-XX:-UsePerfData"
        if java_home:
            self._environment["JAVA_HOME"] = str(java_home)

        for earlier in ("onos.log", "karaf.log"):
            (logs / earlier).unlink(missing_ok=True)
        run("cp", "-RL", str(folder), str(self._home))
        karaf = next(self._home.glob("*karaf*/bin/karaf")).parents[1]
        # The folder may have been run before, and may belong to a cluster.
        for state in (karaf / "data", karaf / "instances", self._home / "config"):
            shutil.rmtree(state, ignore_errors=True)
        (karaf / "data").mkdir()
        (karaf / "data/log").symlink_to(logs)
        (karaf / "etc/keys.properties").write_text("")
        (karaf / "etc/users.properties").write_text(
            f"{onos.user} = {onos.password},group,admin,manager,viewer,systembundles,ssh,webconsole\n"
            f"guest = {onos.password},group,viewer,ssh\n"
        )

    def start(self) -> None:
        if not self._process:
            self._process = spawn([f"{self._home}/bin/onos-service"], self._logs / "onos.log", self._environment)

    def wait_until_ready(self) -> None:
        def ready() -> bool:
            if not self._process or self._process.poll() is not None:
                raise LabError(f"ONOS stopped:\n{self._log('onos.log')[-2000:].strip()}")
            # Karaf stays up when this happens.
            _, failed, cause = self._log("karaf.log").partition("Error installing boot features")
            if failed:
                raise LabError(f"ONOS did not start: {failed}{cause[:2000]}")
            return all(map(self._onos.answers, _SERVICES)) and self._onos.console("summary")["status"] == 0

        wait_for("ONOS to start", ready, _BOOT_SECONDS)

    def kill(self) -> None:
        if self._process:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self._process = None

    def _log(self, name: str) -> str:
        file = self._logs / name
        return file.read_text(errors="replace") if file.exists() else ""
