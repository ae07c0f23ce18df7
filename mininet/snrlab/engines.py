"""Flink in the lab: an sshd on each host, a cluster for snr-place to name, and a job that counts."""

import json
from pathlib import Path

from .commands import Commands
from .inputs import java_home
from .lab import Lab
from .prompt import table
from .system import PROJECT, SCRATCH, wait_for

_MININET = PROJECT / "mininet"
_FOLDER = SCRATCH / "flink"
_RESULTS = _FOLDER / "results"

JOB_OPTIONS = f"--cluster flink --job snr-jobs.jar --job-class org.snr.jobs.FlinkCount --job-arg {_RESULTS}"


def provide_flink(lab: Lab, home: Path) -> None:
    """Starts no engine; snr-place does that, with JOB_OPTIONS."""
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
        "jobs": str(_MININET / "jobs/target"),
        "stateDir": f"file://{_FOLDER}/state",
        "ssh": {
            "configFile": "/dev/null",
            "identityFile": f"{_FOLDER}/id",
            "knownHostsFile": f"{_FOLDER}/known_hosts",
        },
        "settings": {"jobmanager.memory.process.size": "700m", "taskmanager.memory.process.size": "1024m"},
    }
    lab.onos.call("POST", "v1/network/configuration/apps/org.snr/clusters", json.dumps({"flink": cluster}).encode())


def show_counts(lab: Lab, workers: list[str]) -> None:
    def counted(site: str) -> int:
        files = (file for file in _RESULTS.glob("*.counts") if lab.plan.site(site).ip in file.stem.split("_"))
        return sum(file.read_text().count("\n") for file in files)

    wait_for("results from each worker", lambda: all(map(counted, workers)))
    rows = [["WORKER", "EVENTS COUNTED"], *([lab.plan.node(site).label, str(counted(site))] for site in workers)]
    print(f"\nFlink's job is running on the placed workers:\n{table(rows)}\n", flush=True)
