"""What the lab needs before it enters its namespaces: the topology, and a controller to run."""

import fcntl
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from .plan import Layout, Plan
from .system import PROJECT, LabError, say

_CONTROLLER = PROJECT / "mininet/controller"
_PROGRAMS = ("mnexec", "ovs-vswitchd", "wirefilter", "ip", "tc", "ethtool", "arping", "ssh", "sysctl", "ps")


def become_root() -> None:
    """Runs this command again under sudo, unless it is root already."""
    os.environ["PATH"] += ":/usr/sbin:/sbin"
    if missing := [program for program in _PROGRAMS if not shutil.which(program)]:
        raise LabError(f"the lab needs {', '.join(missing)}: run {PROJECT}/bin/setup lab")
    if os.geteuid():
        say("Network namespaces need root, so the lab runs under sudo.")
        kept = ("PATH", "HOME", "JAVA_HOME", "JAVA_OPTS", "MAVEN_OPTS", "SNR_LAB_JAVA", "ONOS_APPS", "ONOS_WEB_USER")
        settings = [f"{name}={os.environ[name]}" for name in kept if name in os.environ]
        # The password stays off the command line, where others could read it.
        password = ["--preserve-env=ONOS_WEB_PASS"] if "ONOS_WEB_PASS" in os.environ else []
        os.execvp("sudo", ["sudo", *password, "env", *settings, sys.executable, "-B", *sys.argv])


def read_plan(file: Path, converted: bool, layout: Layout) -> Plan:
    if converted:
        content = file.read_bytes()
    else:
        done = _as_user([f"{PROJECT}/bin/snr", "convert", str(file), "--to", "json"], stdout=subprocess.PIPE)
        if done.returncode:
            sys.exit(done.returncode)
        content = done.stdout
    try:
        return Plan(json.loads(content), layout)
    except (ValueError, KeyError, TypeError) as error:
        raise LabError(f"{file} is not as bin/snr convert --to json writes it: {error!r}") from None


def embedded_onos() -> Path:
    """The lab's own controller, assembled first if it is missing or older than its sources."""
    folder = _CONTROLLER / "target/onos"
    stamp = folder / "VERSION"
    pom = _CONTROLLER / "pom.xml"
    with pom.open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        sources = (pom, *(_CONTROLLER / "src").rglob("*"))
        if not stamp.exists() or stamp.stat().st_mtime < max(source.stat().st_mtime for source in sources):
            say("Assembling the controller from Maven artifacts")
            if _as_user(["mvn", "-B", "-q", "-ntp", "-f", str(pom), "package"], stdout=sys.stderr).returncode:
                raise LabError("the controller could not be assembled")
    return folder


def java_home() -> Path:
    """The JDK for the lab's own controller and for the engines."""
    done = subprocess.run([PROJECT / "mininet/java-home"], stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(done.returncode)
    return Path(done.stdout.strip())


def make_folder(folder: Path) -> None:
    if _as_user(["mkdir", "-p", str(folder)], stdout=None).returncode:
        sys.exit(1)


def _as_user(argv: list[str], stdout: Any) -> subprocess.CompletedProcess[bytes]:
    """Builds run as the user who called sudo, and leave no files of root's in the checkout."""
    user, group = (int(os.environ.get(name, 0)) for name in ("SUDO_UID", "SUDO_GID"))
    groups = os.getgrouplist(os.environ.get("SUDO_USER", "root"), group)
    return subprocess.run(argv, stdin=subprocess.DEVNULL, stdout=stdout, user=user, group=group, extra_groups=groups)
