"""The lab for people: Mininet's prompt, with the topology's own names, ONOS's console and faults."""

import shlex
from collections.abc import Callable
from typing import Any

from mininet.cli import CLI

from .commands import Commands
from .lab import Lab
from .system import LabError


def table(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


class Prompt(CLI):  # type: ignore[misc]
    prompt = "lab> "
    helpStr = (
        "A line that starts with snr- goes to ONOS's console. One that starts with a site runs on its host:\n"
        "  lab> snr-place etl --workers 3\n"
        "  lab> h1 ping h2\n"
        "Nodes are known by id, label or Mininet name: see sites. help COMMAND explains a command.\n"
    )

    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self._commands = Commands(lab)
        print(f"ONOS is at http://{lab.address}:{lab.web_port}/onos, and its console on port {lab.console_port}.")
        if lab.owns_controller:
            print(f"Log in as {lab.onos.user} with the password {lab.onos.password}.")
        print("Type help for the commands, and Ctrl-D to stop the lab.")
        super().__init__(lab.wan.net)

    @classmethod
    def initReadline(cls) -> None:
        """Keeps no history file."""

    def get_names(self) -> list[str]:
        # Mininet's iperf commands kill processes by name.
        return [name for name in super().get_names() if not name.startswith("do_iperf")]

    def onecmd(self, line: str) -> Any:
        try:
            if line.startswith("iperf"):
                raise LabError("run iperf3 on the hosts: h1 iperf3 -s -1 -D, then h2 iperf3 -c h1")
            return super().onecmd(line)
        except LabError as error:
            print(error)
            return False

    def default(self, line: str) -> None:
        if line.startswith("snr-"):
            self.do_onos(line)
            return
        first, *rest = line.split(" ")
        # Ids are often plain numbers, so among a command's arguments only labels stand for hosts.
        words = [self._host(first), *(word if word.isdigit() else self._host(word) for word in rest)]
        super().default(" ".join(words))

    def do_onos(self, line: str) -> None:
        """onos [COMMAND]: run a command on ONOS's console, or open the console."""
        self._lab.onos.converse(line)

    def do_sites(self, _: str) -> None:
        """sites: list each node with its switch, host and address."""
        rows = [["ID", "LABEL", "SWITCH", "HOST", "ADDRESS"]]
        for node in self._lab.plan.nodes:
            rows.append([node.id, node.label, node.switch, *([node.host.name, node.host.ip] if node.host else "--")])
        print(table(rows))

    def do_install(self, line: str) -> None:
        """install FILE.oar: install the app, in place of the one that is there."""
        self._commands.install(*_words(line, self.do_install, 1))

    def do_link(self, line: str) -> None:
        """link NODE NODE up|down: bring a link's ports up or down."""
        self._commands.link(*_words(line, self.do_link, 3))

    def do_loss(self, line: str) -> None:
        """loss NODE NODE PERCENT: drop packets silently, in both directions."""
        _both_ways(self._commands.loss, *_words(line, self.do_loss, 3))

    def do_delay(self, line: str) -> None:
        """delay NODE NODE MS: change a link's real delay, in both directions."""
        _both_ways(self._commands.delay, *_words(line, self.do_delay, 3))

    def do_switch(self, line: str) -> None:
        """switch NODE stop|start|restart|pause|resume: a stopped switch loses its rules, a paused one hangs."""
        self._commands.switch(*_words(line, self.do_switch, 2))

    def do_move(self, line: str) -> None:
        """move SITE NODE: plug a site's host into another switch."""
        self._commands.move(*_words(line, self.do_move, 2))

    def do_controller(self, line: str) -> None:
        """controller kill|start: kill -9 ONOS, or start it again."""
        self._commands.controller(*_words(line, self.do_controller, 1))

    def do_flows(self, line: str) -> None:
        """flows NODE: list the rules in a switch."""
        print("\n".join(self._commands.flows(*_words(line, self.do_flows, 1))))

    def do_counters(self, _: str) -> None:
        """counters: show what each link has carried."""
        sent = self._commands.counters()
        rows = [[k.source.label, k.target.label, *map(str, sent[k.key].values())] for k in self._lab.plan.links]
        print(table([["FROM", "TO", "PACKETS", "BYTES"], *rows]))

    def _host(self, word: str) -> str:
        node = None if word in self.mn else self._lab.plan.find(word)
        return node.host.name if node and node.host else word


def _words(line: str, command: Callable[[str], None], count: int) -> list[str]:
    try:
        words = shlex.split(line)
    except ValueError:
        words = []
    if len(words) != count:
        raise LabError(f"usage: {command.__doc__}")
    return words


def _both_ways(change: Callable[[str, str, float], None], one: str, other: str, amount: str) -> None:
    try:
        value = float(amount)
    except ValueError:
        raise LabError(f"{amount} is not a number") from None
    change(one, other, value)
    change(other, one, value)
