"""Flink in the lab: an sshd on each host, a cluster for snr-place to name, and what its job prints."""

import json
from pathlib import Path

from .commands import Commands
from .inputs import java_home
from .lab import Lab
from .system import PROJECT, SCRATCH, wait_for

_MININET = PROJECT / "mininet"
_FOLDER = SCRATCH / "flink"
_WORK = _FOLDER / "work"


def provide_flink(lab: Lab, home: Path) -> None:
    """Starts no engine; snr-place does that, with `--cluster flink` and a job of examples/."""
    commands = Commands(lab)
    hosts = [node.host for node in lab.plan.nodes if node.host]
    for host in hosts:
        sshd = [str(_MININET / "engines/sshd"), str(_FOLDER), "22", host.ip]
        commands.spawn(sshd, str(lab.logs / "sshd.log"), on=host.name)
    wait_for(
        "each host's sshd",
        lambda: all(commands.run(["ss", "-Hltn", "sport = 22"], on=host.name)["out"] for host in hosts),
    )
    cluster = {
        "kind": "flink",
        "home": str(home),
        "javaHome": str(java_home()),
        "jobs": str(PROJECT / "examples"),
        "workDir": str(_WORK),
        "stateDir": f"file://{_FOLDER}/state",
        "ssh": {
            "configFile": "/dev/null",
            "identityFile": f"{_FOLDER}/id",
            "knownHostsFile": f"{_FOLDER}/known_hosts",
        },
        "settings": {"jobmanager.memory.process.size": "700m", "taskmanager.memory.process.size": "1024m"},
    }
    lab.onos.call("POST", "v1/network/configuration/apps/org.snr/clusters", json.dumps({"flink": cluster}).encode())


def printed_rows() -> list[str]:
    """What the tables with Flink's print connector have been given so far."""
    lines = (line for file in sorted(_WORK.glob("*/logs/*.out")) for line in file.read_text().splitlines())
    return [line for line in lines if line.startswith("+I")]
