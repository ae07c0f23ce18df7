"""The controller, by its REST API and its console. Inside the lab both are on their usual ports of 127.0.0.1."""

import base64
import http.client
import json
import os
import shlex
import subprocess
import zipfile
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from .namespaces import LOOPBACK
from .system import SCRATCH, LabError, Outcome, execute, wait_for

WEB_PORT = 8181
CONSOLE_PORT = 8101
# A check of readiness is repeated, so it need not wait out a request that hangs.
_CHECK_SECONDS = 15


class Onos:
    def __init__(self, user: str, password: str) -> None:
        self.user = user
        self.password = password
        askpass = SCRATCH / "askpass"
        askpass.touch(0o700)
        askpass.write_text(f"#!/bin/sh\nprintf '%s\\n' {shlex.quote(password)}\n")
        self._ssh_environment = {**os.environ, "SSH_ASKPASS": str(askpass), "SSH_ASKPASS_REQUIRE": "force"}
        # Karaf makes a new host key at each first boot, and before 4.2.10 signs with SHA-1 only.
        self._ssh = [
            *f"ssh -F none -p {CONSOLE_PORT} -oLogLevel=ERROR -oHostKeyAlgorithms=+ssh-rsa".split(),
            *"-oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null -oPreferredAuthentications=password".split(),
            *("-l", user, LOOPBACK),
        ]

    def request(
        self, method: str, path: str, body: bytes | None = None, kind: str = "json", seconds: float = 120
    ) -> tuple[int, str]:
        """The status and body of a request below /onos. The status is 0 when nothing answers."""
        login = base64.b64encode(f"{self.user}:{self.password}".encode()).decode()
        headers = {"Authorization": f"Basic {login}"}
        if body:
            headers["Content-Type"] = f"application/{kind}"
        connection = http.client.HTTPConnection(LOOPBACK, WEB_PORT, timeout=seconds)
        try:
            connection.request(method, f"/onos/{path}", body, headers)
            response = connection.getresponse()
            return response.status, response.read().decode()
        except (OSError, http.client.HTTPException) as error:
            return 0, str(error)
        finally:
            connection.close()

    def call(self, method: str, path: str, body: bytes | None = None, kind: str = "json") -> Any:
        """The JSON answer to a request that must succeed in full."""
        status, text = self.request(method, path, body, kind)
        if status not in (200, 201, 204):
            raise LabError(f"ONOS answered {method} /onos/{path} with {status or 'nothing'}: {text.strip()[:500]}")
        return json.loads(text) if text else None

    def answers(self, path: str) -> bool:
        return self.request("GET", path)[0] == 200

    def fault(self, app: bool) -> str | None:
        """Why ONOS is not ready, or None if it is. That includes the app if it is asked for or active."""
        if fault := self._fault(["v1/applications", "v1/flows", "v1/hosts", "v1/links"], "summary"):
            return fault
        status, text = self.request("GET", "v1/applications/org.snr", seconds=_CHECK_SECONDS)
        # ONOS calls an app active even when its bundle has not loaded.
        if app or status == 200 and json.loads(text)["state"] == "ACTIVE":
            return self._fault(["snr/placements"], "snr-list")
        return None

    def install(self, archive: Path) -> None:
        """Makes the requests of `onos-app reinstall!`, or of `onos-app install!` for an app that is new."""
        try:
            with zipfile.ZipFile(archive) as files:
                name = ElementTree.fromstring(files.read("app.xml")).attrib["name"]
        except (OSError, KeyError, zipfile.BadZipFile) as error:
            raise LabError(f"{archive} is not an ONOS application archive: {error}") from None
        if self.answers(f"v1/applications/{name}"):
            self.call("DELETE", f"v1/applications/{name}")

        def accepted() -> bool:
            status, text = self.request("POST", "v1/applications?activate=true", archive.read_bytes(), "octet-stream")
            # ONOS deletes the earlier app's files after it has answered the removal.
            if status == 409 and "already installed" in text:
                return False
            # ONOS may fail to find its own services, and so to describe the app, while Karaf is deploying it.
            if status not in (200, 503):
                raise LabError(f"ONOS answered the installation of {archive} with {status or 'nothing'}: {text[:500]}")
            return True

        wait_for(f"ONOS to remove the earlier {name}", accepted, 30)

    def console(self, command: str, seconds: float = 120) -> Outcome:
        return execute([*self._ssh, "--", command], seconds=seconds, env=self._ssh_environment)

    def converse(self, command: str) -> None:
        """Runs a command, or with none a whole session, on the user's terminal."""
        subprocess.run([*self._ssh, "--", *([command] if command else [])], env=self._ssh_environment)

    def _fault(self, paths: list[str], command: str) -> str | None:
        for path in paths:
            status, text = self.request("GET", path, seconds=_CHECK_SECONDS)
            if status != 200:
                return f"GET /onos/{path} is answered with {status or 'nothing'}: {' '.join(text.split())[:300]}"
        try:
            outcome = self.console(command, _CHECK_SECONDS)
        except LabError:
            return f"the console's {command} hangs"
        if outcome["status"]:
            return f"the console's {command} fails: {(outcome['out'] + outcome['err']).strip()[:300]}"
        return None
