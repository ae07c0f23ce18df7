"""The main job once through: place workers, then compare the promised round trips with real ones, and run a job."""

import itertools
import re
import time
from pathlib import Path

from . import engines
from .commands import Commands
from .lab import Lab
from .prompt import table
from .system import LabError, wait_for

_NAME = "demo"
_WORKERS = 4
# The sources of examples/clicks.sql, and their sites in examples/wan.json. Each yields about 2.5 Mbit/s.
_SOURCES = {"clicks_us": "new-york", "clicks_ie": "dublin", "clicks_es": "madrid"}
# Two of the job's windows, and one checkpoint.
_COUNTING_SECONDS = 10
_SECONDS_PER_MONTH = 730 * 3600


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
        _run_script(lab)


def _run_script(lab: Lab) -> None:
    """Runs it first at one site, and then moves it to SNR's schedule."""
    ids = [node.id for node in lab.plan.nodes if node.host]
    sites = list(_SOURCES.values()) if set(_SOURCES.values()) <= set(ids) else (ids * len(_SOURCES))[: len(_SOURCES)]
    reads = " ".join(f"--reads {name}={site} --source-rate {name}=2.5" for name, site in zip(_SOURCES, sites))
    place = f"snr-place clicks --cluster flink --job clicks.sql {reads} --writes totals={sites[0]}"
    _console(lab, f"{place} --all-at {sites[0]}", quiet=True)
    rows = [["MEASURED", "WAN BYTES", "A MONTH"], [f"All at {lab.plan.node(sites[0]).label}", *_traffic(lab)]]
    _console(lab, place)
    rows.append(["SNR's schedule", *_traffic(lab)])
    print("\nThe script's latest results:", *engines.printed_rows()[-3:], sep="\n")
    print(f"\nAt the switches, on the job's routes, in {_COUNTING_SECONDS} s:\n{table(rows)}\n", flush=True)


def _traffic(lab: Lab) -> list[str]:
    """The bytes that the running job's links carry, with headers and control traffic, and their bill."""
    earlier = len(engines.printed_rows())
    wait_for("the script's results", lambda: len(engines.printed_rows()) > earlier)
    used = {link for route in lab.onos.call("GET", "snr/placements/clicks")["routes"] for link in route["links"]}
    links = [link for link in lab.plan.links if link.key in used]
    before, start = Commands(lab).counters(), time.monotonic()
    time.sleep(_COUNTING_SECONDS)
    after, seconds = Commands(lab).counters(), time.monotonic() - start
    per_second = [(after[link.key]["bytes"] - before[link.key]["bytes"]) / seconds for link in links]
    prices = [link.emulated("cost_per_gb") for link in links]
    bill = sum(sent * (price or 0) for sent, price in zip(per_second, prices)) * _SECONDS_PER_MONTH / 1e9
    return [f"{sum(per_second) * _COUNTING_SECONDS:,.0f}", "unknown" if None in prices else f"${bill:,.2f}"]


def _console(lab: Lab, command: str, quiet: bool = False) -> None:
    print(f"\nonos> {command}", flush=True)
    outcome = lab.onos.console(command, seconds=600)
    if outcome["status"] or not quiet:
        print((outcome["out"] + outcome["err"]).rstrip(), flush=True)
    if outcome["status"]:
        raise LabError("the demo's command failed")


def _round_trip_ms(lab: Lab, one: str, other: str) -> float:
    ping = ["ping", "-n", "-c", "5", "-i", "0.1", "-w", "30", lab.plan.site(other).ip]
    times = re.findall(r"time=([\d.]+) ms", Commands(lab).run(ping, on=lab.plan.site(one).name)["out"])
    if not times:
        raise LabError(f"{one} cannot reach {other}")
    return min(map(float, times))
