"""Names, addresses and ports for a topology, and the network configuration that describes them to ONOS."""

from collections import defaultdict
from dataclasses import dataclass
from ipaddress import IPv4Address

from .system import Json, LabError

HOST_PORT = 1
GATEWAY_PORT = 2
CONTROLLER_IP = "172.31.255.254"
_MAX_LATENCY_NS = 2**31 - 1
_MAX_NODES = 3000


@dataclass(frozen=True)
class Layout:
    """How sites are attached."""

    subnets: bool = False
    gateways: bool = False
    vlans: bool = False
    management: bool = False
    routers: bool = False
    # Each site that shares another's router, with that other.
    behind: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Station:
    """A site's host, its gateway or its router."""

    name: str
    port: int
    mac: str
    ip: str
    prefix: int
    vlan: int | None
    gateway: str | None
    management_ip: str | None


class Node:
    """A switch, and what is attached to it. Its number, from 1 in the topology's order, shows in every address."""

    def __init__(self, number: int, data: Json, layout: Layout) -> None:
        self.data = data
        self.id: str = data["id"]
        self.label: str = data.get("label") or self.id
        self.switch = f"s{number}"
        self.dpid = f"{number:016x}"
        self.device = f"of:{self.dpid}"
        self.control_ip = _address("172.30.0.0", number)
        self.host: Station | None = None
        self.gateway: Station | None = None
        self.router: Station | None = None
        # The node at whose switch the site is attached.
        self.home = self
        if not data["site"]:
            return
        mac = f"{number >> 8:02x}:{number & 255:02x}"
        vlan = 100 + number if layout.vlans else None
        ip, prefix, gateway = _address("10.0.0.0", number), 16, None
        if layout.subnets:
            ip, prefix, gateway = _address("10.0.0.1", number << 8), 24, _address("10.0.0.254", number << 8)
        management = _address("172.31.0.0", number) if layout.management else None
        self.host = Station(f"h{number}", HOST_PORT, f"02:00:00:00:{mac}", ip, prefix, vlan, gateway, management)
        if layout.routers:
            outer, next_hop = _address("10.128.0.1", number << 8), _address("10.128.0.254", number << 8)
            self.router = Station(f"r{number}", HOST_PORT, f"02:00:00:02:{mac}", outer, prefix, vlan, next_hop, None)
        if gateway and layout.gateways:
            self.gateway = Station(f"g{number}", GATEWAY_PORT, f"02:00:00:01:{mac}", gateway, prefix, vlan, None, None)

    @property
    def stations(self) -> list[Station]:
        return [station for station in (self.host, self.gateway, self.router) if station]

    @property
    def attached(self) -> list[Station]:
        """The stations that are plugged into the switch."""
        if self.home.router:
            return [self.router] if self.router else []
        return self.stations


@dataclass(frozen=True)
class Link:
    """One direction of a cable."""

    data: Json
    source: Node
    source_port: int
    target: Node
    target_port: int

    @property
    def key(self) -> str:
        return f"{self.source.device}/{self.source_port}-{self.target.device}/{self.target_port}"

    def emulated(self, field: str) -> float | None:
        """The link's value, or else the one that the planner assumes for it."""
        value: float | None = self.data.get(field)
        return self.data.get("assumed", {}).get(field) if value is None else value


class Plan:
    """A topology as `bin/snr convert --to json` prints it, laid out for Mininet."""

    def __init__(self, topology: Json, layout: Layout) -> None:
        if len(topology["nodes"]) > _MAX_NODES:
            raise LabError(f"the topology has {len(topology['nodes'])} nodes, and the lab has room for {_MAX_NODES}")
        self.nodes = [Node(number, data, layout) for number, data in enumerate(topology["nodes"], 1)]
        self._by_id = {node.id: node for node in self.nodes}
        for site, other in layout.behind:
            self._share_router(self.node(site), self.node(other))
        # The i-th link from A to B and the i-th from B to A are one cable. A one-way link has no reverse.
        self.cables: list[list[Link]] = []
        unpaired: dict[tuple[Node, Node], list[list[Link]]] = defaultdict(list)
        last_port = dict.fromkeys(self.nodes, GATEWAY_PORT)
        for data in topology["links"]:
            source, target = self._by_id[data["source"]], self._by_id[data["target"]]
            if unpaired[target, source]:
                cable = unpaired[target, source].pop(0)
                cable.append(Link(data, source, cable[0].target_port, target, cable[0].source_port))
            else:
                last_port[source] += 1
                last_port[target] += 1
                self.cables.append([Link(data, source, last_port[source], target, last_port[target])])
                unpaired[source, target].append(self.cables[-1])
        self.links = [link for cable in self.cables for link in cable]

    def _share_router(self, node: Node, other: Node) -> None:
        if node is other or not (node.router and other.router) or any(n.home is node is not n for n in self.nodes):
            raise LabError(f"{node.id} cannot move behind the router of {other.id}: each needs one to itself")
        node.router, node.home = None, other

    def find(self, name: str) -> Node | None:
        """The node with this id, or else the only one with this label or Mininet name."""
        named = [n for n in self.nodes if name in (n.label, n.switch, *(station.name for station in n.stations))]
        return self._by_id.get(name, named[0] if len(named) == 1 else None)

    def node(self, name: str) -> Node:
        if node := self.find(name):
            return node
        raise LabError(f"{name} is not the id, the unique label or the Mininet name of a node")

    def site(self, name: str) -> Station:
        if host := self.node(name).host:
            return host
        raise LabError(f"{name} is not a site, so it has no host")

    def configuration(self, links: bool, sites: bool) -> Json:
        """The body for ONOS's /network/configuration. Values that the planner only assumes stay out of it."""
        configuration: Json = {"devices": {node.device: _device(node) for node in self.nodes}}
        if links:
            configuration["links"] = {link.key: _link(link.data) for link in self.links}
        if sites:
            declared = {node.id: _site(node, node.host) for node in self.nodes if node.host}
            configuration["apps"] = {"org.snr": {"sites": declared}}
        return configuration


def _address(base: str, offset: int) -> str:
    return str(IPv4Address(base) + offset)


def _known(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value not in (None, {})}


def _device(node: Node) -> Json:
    basic = _known(name=node.label, latitude=node.data.get("latitude"), longitude=node.data.get("longitude"))
    return _known(basic=basic, snr=None if node.host else _known(labels=node.data.get("labels")))


def _link(data: Json) -> Json:
    """Uses ONOS's own fields where their integers can hold the value, and the app's where they cannot."""
    basic: Json = {"bidirectional": False}
    own = _known(bidirectional=False, costPerGb=data.get("cost_per_gb"))
    if (delay := data.get("delay_ms")) is not None:
        if (latency := round(delay * 1e6)) <= _MAX_LATENCY_NS:
            basic["latency"] = latency
        else:
            own["delayMs"] = delay
    if (bandwidth := data.get("bandwidth_mbps")) is not None:
        if bandwidth == int(bandwidth):
            basic["bandwidth"] = int(bandwidth)
        else:
            own["bandwidthMbps"] = bandwidth
    return {"basic": basic, "snr": own}


def _site(node: Node, host: Station) -> Json:
    router = node.home.router
    attached = router or host
    return _known(
        mac=attached.mac,
        vlan=attached.vlan,
        ip=host.ip,
        location=f"{node.home.device}/{attached.port}",
        router=router and router.ip,
        gateway=attached.gateway,
        answerGatewayArp=node.gateway is None if host.gateway else None,
        slots=node.data.get("slots"),
        labels=node.data.get("labels"),
    )
