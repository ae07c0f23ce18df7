// The network as it is drawn, and the part of it that a placement uses.
import {WORLD_WIDTH, layOut} from './layout.js';

const pairKey = (one, other) => JSON.stringify(one < other ? [one, other] : [other, one]);

/** With a link between nearly every pair, drawing them all would show nothing. */
function fastestAtEachNode(wires) {
    const ends = d3.sort(wires, wire => wire.delayMs).flatMap(wire => [[wire.source, wire], [wire.target, wire]]);
    return [...new Set(d3.groups(ends, ([node]) => node).flatMap(([, own]) => own.slice(0, 3).map(([, wire]) => wire)))];
}

/** All the links between two nodes, in both directions, are one wire. */
export class Graph {
    /** From the graph before, it keeps the positions, and the wires that have since gone down. */
    constructor(network, before) {
        this.name = network.graph.name;
        this.nodes = network.nodes.map(node => {
            // A site has its name and place from its switch, and loses them when that is lost.
            const {label, latitude, longitude} = (node.latitude === null && node.label === node.id && before?.byId.get(node.id)) || node;
            return {...node, label, latitude, longitude};
        });
        this.sites = this.nodes.filter(node => node.site);
        this.byId = new Map(this.nodes.map(node => [node.id, node]));
        this.links = new Map(network.links.map(link => [link.id, link]));
        this.wires = d3.groups(network.links.filter(link => link.source !== link.target), link => pairKey(link.source, link.target))
            .map(([key, links]) => ({...this.#wire(key), links, delayMs: d3.min(links, link => link.delay_ms) ?? null}));
        this.dense = this.wires.length > 6 * this.nodes.length;
        this.backdrop = this.dense ? fastestAtEachNode(this.wires) : this.wires;
        const working = new Set(this.wires.map(wire => wire.key));
        this.down = [...before?.wires ?? [], ...before?.down ?? []]
            .filter(({key, links}) => !working.has(key) && !links.some(link => this.links.has(link.id)))
            .map(({key, links}) => ({...this.#wire(key), links}))
            .filter(wire => wire.source && wire.target);
        this.known = {
            delay: network.links.some(link => link.delay_ms !== null),
            bandwidth: network.links.some(link => link.bandwidth_mbps !== null),
            cost: network.links.some(link => link.cost_per_gb !== null),
        };
        // A layout of nodes that have no links yet is not worth keeping.
        this.places = JSON.stringify([this.nodes.map(node => [node.id, node.latitude, node.longitude]), this.wires.length + this.down.length]);
        this.shape = JSON.stringify([this.places, [...this.links.keys()], this.sites.map(site => [site.id, site.slots])]);
        if (this.places === before?.places) {
            this.geographic = before.geographic;
            before.nodes.forEach(({id, x, y, fan}) => Object.assign(this.byId.get(id), {x, y, fan}));
        } else {
            this.geographic = layOut(this.nodes, this.wires, this.dense);
        }
    }

    #wire(key) {
        const [source, target] = JSON.parse(key).map(id => this.byId.get(id));
        return {key, source, target};
    }

    label(id) {
        return this.byId.get(id)?.label ?? id;
    }

    labels(ids) {
        return ids.map(id => this.label(id)).join(', ');
    }

    /** The wires under a route, each with the link that it takes, which is missing if that is down. */
    hops(route) {
        return d3.pairs(route.path)
            .map(([from, to], i) => ({...this.#wire(pairKey(from, to)), link: this.links.get(route.links[i])}))
            .filter(hop => hop.source && hop.target);
    }

    /** The wires that a placement uses, each with its health and its delays. */
    edges(placement) {
        const hops = [...placement.routes, ...placement.dataRoutes].flatMap((route, i) =>
            this.hops(route).map(hop => ({...hop, data: i >= placement.routes.length, broken: isBroken(placement, route)})));
        return d3.groups(hops, hop => hop.key).map(([, uses]) => ({
            ...uses[0],
            delays: d3.extent(uses, use => use.link?.delay_ms),
            tone: uses.some(use => !use.link) ? 'down' : uses.some(use => use.broken) ? 'broken' : toneOf(placement),
        }));
    }

    /** Each node that has a part in the placement, with its roles, the foremost first. */
    roles(placement, leaving = []) {
        const tier = id => ['hub', 'spoke'].find(name => name === this.byId.get(id)?.labels.tier);
        const roles = [
            [placement.master, 'master'],
            ...placement.workers.map(id => [id, tier(id) ?? 'worker']),
            ...placement.sources.map(id => [id, 'source']),
            ...placement.sinks.map(id => [id, 'sink']),
            ...leaving.map(id => [id, 'leaving']),
        ];
        return d3.rollup(roles, entries => entries.map(([, role]) => role), ([id]) => id);
    }

    /** An SVG path along wires. One that is shorter round the back of the globe leaves by both edges of the map. */
    path(wires, position, scale) {
        return wires.map(({source, target}) => {
            const [from, to] = [position(source), position(target)].map(point => point.map(value => Math.round(value * 10) / 10));
            const turn = this.wraps({source, target}) ? Math.sign(target.x - source.x) * WORLD_WIDTH * scale : 0;
            return turn ? `M${from}L${to[0] - turn},${to[1]}M${from[0] + turn},${from[1]}L${to}` : `M${from}L${to}`;
        }).join('');
    }

    wraps({source, target}) {
        return this.geographic && Math.abs(target.x - source.x) > WORLD_WIDTH / 2;
    }
}

export const isBroken = (placement, route) => placement.broken?.some(([from, to]) => from === route.from && to === route.to);

export const toneOf = placement =>
    ({undefined: 'planned', PLANNED: 'planned', STARTING: 'healthy', ACTIVE: 'healthy', FAILED: 'broken'})[placement.state] ?? 'degraded';
