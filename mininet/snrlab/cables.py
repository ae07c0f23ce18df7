"""Cables between switches that really delay, cap and lose packets, in each direction by itself."""

import os
import socket
from dataclasses import dataclass
from pathlib import Path

from mininet.link import Intf
from mininet.node import Node

from .system import SCRATCH, execute, listening, run, spawn, wait_for, within

_FRAME_BYTES = 1514
# What a switch and the scheduler add to a hop.
_OVERHEAD_MS = 0.2


@dataclass
class Lane:
    """One direction of a cable, from the port where packets enter it."""

    switch: Node
    port: int
    delay_ms: float = 0
    bandwidth_mbps: float | None = None
    loss_percent: float = 0

    @property
    def interface(self) -> str:
        return f"{self.switch.name}-eth{self.port}"

    @property
    def queue_bytes(self) -> int:
        """A tenth of a second at the lane's rate, as in a WAN router, within what is useful and affordable."""
        return int(min(max((self.bandwidth_mbps or 1e6) * 12500, 32 * _FRAME_BYTES), 16e6))


class Cable:
    """Two lanes. This is also the link that Mininet sees."""

    def __init__(self, first: Lane, second: Lane, logs: Path) -> None:
        self.lanes = (first, second)
        self._lay(logs)
        self.intf1, self.intf2 = (
            Intf(lane.interface, lane.switch, lane.port, self, moveIntfFn=lambda *_: None) for lane in self.lanes
        )
        self.apply()

    def _lay(self, logs: Path) -> None:
        raise NotImplementedError

    def apply(self) -> None:
        """Puts the lanes' present delay and loss into effect."""
        raise NotImplementedError

    def set_state(self, state: str) -> None:
        for lane in self.lanes:
            run(*within(lane.switch.pid), "ip", "link", "set", lane.interface, state)

    def status(self) -> str:
        return f"({self.intf1.status()} {self.intf2.status()})"

    def __str__(self) -> str:
        return f"{self.intf1}<->{self.intf2}"


class NetemCable(Cable):
    """A veth pair with netem at each end."""

    def _lay(self, logs: Path) -> None:
        first, second = (f"name {lane.interface} netns {lane.switch.pid}" for lane in self.lanes)
        run("ip", *f"link add {first} type veth peer {second}".split())

    def apply(self) -> None:
        for lane in self.lanes:
            # netem's limit counts the packets in flight with those that wait.
            packets = int(lane.queue_bytes * (1 + lane.delay_ms / 100) / _FRAME_BYTES)
            netem = f"netem delay {lane.delay_ms:f}ms loss {lane.loss_percent:f}% limit {packets}"
            if lane.bandwidth_mbps:
                netem += f" rate {lane.bandwidth_mbps:f}mbit"
            run(*within(lane.switch.pid), "tc", "qdisc", "replace", "dev", lane.interface, "root", *netem.split())


class WirefilterCable(Cable):
    """A veth pair from each switch, each joined to a tap device, and a wirefilter process between the taps.

    The cap comes after the wirefilter. Before it, waiting packets would count against the one send buffer that a
    switch has for all its ports, and a full link would starve the others.
    """

    def _lay(self, logs: Path) -> None:
        taps = [f"t{lane.interface}" for lane in self.lanes]
        self._console = SCRATCH / f"{taps[0]}.console"
        for tap in taps:
            # wirefilter splits its argument at a colon, so each address goes in a file.
            (SCRATCH / tap).write_text(f"tap://{tap}\n")
        plugs = ":".join(str(SCRATCH / tap) for tap in taps)
        spawn(["wirefilter", "-v", plugs, "-M", str(self._console)], logs / "wirefilter.log")
        wait_for(f"wirefilter (see {logs}/wirefilter.log)", lambda: listening(os.getpid(), str(self._console)))
        links, queues = [], []
        for tap, lane, incoming in zip(taps, self.lanes, reversed(self.lanes)):
            veth = f"v{lane.interface}"
            links += [
                f"link add name {veth} up type veth peer name {lane.interface} netns {lane.switch.pid}",
                f"link set {tap} up txqueuelen 10000",
            ]
            for source, sink in ((veth, tap), (tap, veth)):
                queues += [
                    f"qdisc add dev {source} ingress",
                    f"filter add dev {source} ingress u32 match u32 0 0 action mirred egress redirect dev {sink}",
                ]
            if rate := incoming.bandwidth_mbps:
                burst = int(max(rate * 125, 2 * _FRAME_BYTES))
                tbf = f"tbf rate {rate:f}mbit burst {burst} limit {incoming.queue_bytes}"
                queues.append(f"qdisc add dev {veth} root {tbf}")
        run("ip", "-batch", "-", text="\n".join(links))
        run("tc", "-batch", "-", text="\n".join(queues))

    def apply(self) -> None:
        # wirefilter takes whole milliseconds. The way back makes up for the rounding, which keeps round trips true.
        there, back = (max(0, lane.delay_ms - _OVERHEAD_MS) for lane in self.lanes)
        delays = (round(there), round(there + back) - round(there))
        with socket.socket(socket.AF_UNIX) as console, console.makefile() as replies:
            console.connect(str(self._console))
            for direction, lane, delay in zip(("LR", "RL"), self.lanes, delays):
                for setting in (f"delay {direction}{delay}", f"loss {direction}{lane.loss_percent:f}"):
                    console.sendall(f"{setting}\n".encode())
                    next(line for line in replies if "1000 Success" in line)


def best_cable() -> type[Cable]:
    """netem where the kernel has it."""
    trial = execute(["unshare", "--net", "tc", "qdisc", "add", "dev", "lo", "root", "netem"])
    return WirefilterCable if trial["status"] else NetemCable
