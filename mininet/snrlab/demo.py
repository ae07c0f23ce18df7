"""The main job once through: place workers, then compare the promised round trips with real ones, and run a job."""

import itertools
import re
from pathlib import Path

from . import engines
from .commands import Commands
from .lab import Lab
from .prompt import table
from .system import LabError

_NAME = "demo"
_WORKERS = 4


def show(lab: Lab, flink: Path | None) -> None:
    workers = min(_WORKERS, sum(1 for node in lab.plan.nodes if node.host))
    _console(lab, f"snr-place {_NAME} --workers {workers}")
    placement = lab.onos.call("GET", f"snr/placements/{_NAME}")
    routes = {(route["from"], route["to"]): route for route in placement["routes"]}
    rows = [["ROUTE", "PREDICTED", "MEASURED"]]
    for one, other in itertools.combinations(placement["workers"], 2):
        predicted = routes[one, other]["delayMs"] + routes[other, one]["delayMs"]
        path = " - ".join(lab.plan.node(node).label for node in routes[one, other]["path"])
        rows.append([path, f"{predicted:6.1f} ms", f"{_round_trip_ms(lab, one, other):5.1f} ms"])
    print(f"\nRound trips between the workers (the best of five pings):\n{table(rows)}\n", flush=True)
    if flink:
        engines.provide_flink(lab, flink)
        _console(lab, f"snr-remove {_NAME}")
        _console(lab, f"snr-place {_NAME} --workers {workers} {engines.JOB_OPTIONS}")
        engines.show_counts(lab, lab.onos.call("GET", f"snr/placements/{_NAME}")["workers"])


def _console(lab: Lab, command: str) -> None:
    print(f"\nonos> {command}", flush=True)
    outcome = lab.onos.console(command, seconds=600)
    print((outcome["out"] + outcome["err"]).rstrip(), flush=True)
    if outcome["status"]:
        raise LabError("the demo's command failed")


def _round_trip_ms(lab: Lab, one: str, other: str) -> float:
    ping = ["ping", "-n", "-c", "5", "-i", "0.1", "-w", "30", lab.plan.site(other).ip]
    times = re.findall(r"time=([\d.]+) ms", Commands(lab).run(ping, on=lab.plan.site(one).name)["out"])
    if not times:
        raise LabError(f"{one} cannot reach {other}")
    return min(map(float, times))
