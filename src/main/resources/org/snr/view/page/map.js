// The map: the network, and one placement on top of it. Marks keep their size at every zoom.
import {BADGE_RADIUS, drawBadges, legend} from './badges.js';
import {Camera} from './camera.js';
import {toneOf} from './graph.js';
import {Labels} from './labels.js';
import {drawLand} from './land.js';
import {boundsOf, fitting} from './layout.js';
import {byId, fill} from './text.js';

const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};
const REACH = 18;
const translate = ([x, y]) => `translate(${x.toFixed(1)},${y.toFixed(1)})`;

export class NetworkMap {
    #svg = d3.select('#map');
    #camera = new Camera(this.#svg, () => this.#draw());
    #layers = Object.fromEntries(['network', 'dots', 'trace', 'edges', 'stops', 'pills', 'badges', 'ring', 'names']
        .map(name => [name, this.#svg.append('g').attr('id', `map-${name}`)]));
    #graph;
    #edges = [];
    #badges = [];
    #used = new Set();
    #traced = [];
    #selected;
    #pointedAt;
    #position;
    #landDrawnFor;
    #framedFor;

    constructor(select) {
        const nodeAt = event => {
            const [x, y] = d3.pointer(event);
            const distance = node => Math.hypot(this.#position(node)[0] - x, this.#position(node)[1] - y);
            const nearest = d3.least(this.#graph.nodes, distance);
            return nearest && distance(nearest) < REACH ? nearest : undefined;
        };
        this.#svg
            .on('click', event => select(nodeAt(event)?.id ?? null))
            .on('pointermove', event => this.#point(nodeAt(event)))
            .on('pointerleave', () => this.#point(undefined))
            .on('keydown', event => this.#key(event, select));
        byId('zoom-in').onclick = () => this.#camera.zoomBy(1.6);
        byId('zoom-out').onclick = () => this.#camera.zoomBy(1 / 1.6);
        byId('fit-network').onclick = () => this.#camera.showWhole();
        byId('fit-placement').onclick = () => {
            this.#camera.following = true;
            this.#camera.moveTo(this.#camera.frameOf([...this.#used]));
        };
        const refit = () => {
            this.#landDrawnFor = null;
            this.#camera.measure(this.#graph);
            this.#camera.follow(this.#subject(), false);
            this.#draw();
        };
        new ResizeObserver(refit).observe(byId('stage'));
        matchMedia('(prefers-color-scheme: dark)').onchange = refit;
    }

    /** `leaving` lists the running workers that the placement would give up. */
    show(graph, placement, leaving, selectedId) {
        const laidOutAnew = graph.places !== this.#graph?.places;
        const selectedAnew = selectedId !== (this.#selected?.id ?? null);
        const roles = placement ? graph.roles(placement, leaving) : new Map();
        const edges = placement ? graph.edges(placement) : [];
        const tone = placement ? toneOf(placement) : 'planned';
        this.#graph = graph;
        this.#selected = graph.byId.get(selectedId);
        this.#pointedAt = graph.byId.get(this.#pointedAt?.id);
        this.#badges = [...roles].filter(([id]) => graph.byId.has(id)).map(([id, own]) => ({node: graph.byId.get(id), roles: own}));
        this.#edges = d3.sort([...edges, ...graph.down.filter(wire => edges.every(edge => edge.key !== wire.key))
            .map(wire => ({...wire, tone: 'down', delays: []}))], edge => edge.tone !== 'down');
        this.#used = new Set([...this.#badges.map(badge => badge.node), ...edges.flatMap(edge => [edge.source, edge.target])]);
        this.#svg.attr('class', tone);
        byId('land').hidden = !graph.geographic;
        byId('credit').textContent = (graph.dense ? 'Each node’s three fastest links. ' : '') +
            (graph.geographic ? 'Coastline: Natural Earth, via Apache ECharts' : 'Laid out by delay');
        fill(byId('legend'), legend(new Set([...roles.values()].flat().filter(role => role !== 'worker' || roles.size > 1)),
            new Set(this.#edges.map(edge => edge.tone)), tone));

        const subject = JSON.stringify(this.#subject().map(node => node.id).sort());
        if (laidOutAnew) {
            this.#camera.measure(graph);
            this.#drawLocator();
        }
        if (laidOutAnew || subject !== this.#framedFor) {
            this.#camera.follow(this.#subject(), !laidOutAnew && this.#framedFor !== '[]');
            this.#framedFor = subject;
        }
        if (selectedAnew && this.#selected) {
            this.#camera.reveal(this.#selected);
        }
        this.#draw();
    }

    /** What the camera keeps in view. */
    #subject() {
        return [...new Set([...this.#used, this.#selected].filter(Boolean))];
    }

    /** Picks out one route, or none. */
    trace(route) {
        this.#traced = route ? this.#graph.hops(route) : [];
        this.#draw();
    }

    #point(node) {
        if (node !== this.#pointedAt) {
            this.#pointedAt = node;
            this.#svg.style('cursor', node ? 'pointer' : null);
            this.#draw();
        }
    }

    #key(event, select) {
        const act = {
            '+': () => this.#camera.zoomBy(1.6),
            '=': () => this.#camera.zoomBy(1.6),
            '-': () => this.#camera.zoomBy(1 / 1.6),
            '0': () => this.#camera.showWhole(),
            'Escape': () => select(null),
        }[event.key] ?? (ARROWS[event.key] && (() => select(this.#towards(ARROWS[event.key])?.id ?? null)));
        if (act && !event.ctrlKey && !event.metaKey && !event.altKey) {
            event.preventDefault();
            act();
        }
    }

    /** The next site in a direction, favouring those straight ahead; the master to begin with. */
    #towards([dx, dy]) {
        if (!this.#selected) {
            return this.#badges[0]?.node ?? this.#graph.sites[0];
        }
        const [x, y] = this.#position(this.#selected);
        const steps = this.#graph.sites.map(site => {
            const [toX, toY] = this.#position(site);
            return {site, ahead: (toX - x) * dx + (toY - y) * dy, aside: Math.abs((toX - x) * dy - (toY - y) * dx)};
        });
        return d3.least(steps.filter(step => step.ahead > 0), step => step.ahead + 2 * step.aside)?.site ?? this.#selected;
    }

    /** Screen positions. Badges that would cover each other shrink, and are then nudged apart. */
    #locate(view) {
        const plain = node => [view.applyX(node.x) + node.fan[0], view.applyY(node.y) + node.fan[1]];
        const bodies = this.#badges.map(({node}) => ({node, x: plain(node)[0], y: plain(node)[1]}));
        const [[left, top], [right, bottom]] = boundsOf(bodies);
        const room = Math.hypot(right - left, bottom - top) / Math.sqrt(bodies.length);
        const size = view.k > 20 * this.#camera.whole.k || room > 30 || bodies.length < 3 ? 1 : Math.max(0.3, room / 50);
        const crowd = d3.forceSimulation(bodies).force('apart', d3.forceCollide(size * (BADGE_RADIUS + 2))).velocityDecay(0).stop();
        for (let round = 0; round < 8; round++) {
            crowd.tick().nodes().forEach(body => Object.assign(body, {vx: 0, vy: 0}));
        }
        const nudged = new Map(bodies.map(({node, x, y}) => [node, [x, y]]));
        return {size, position: node => nudged.get(node) ?? plain(node)};
    }

    #draw() {
        const {view, width, height} = this.#camera;
        const graph = this.#graph;
        const layers = this.#layers;
        const {size, position} = this.#locate(view);
        this.#position = position;
        const path = wires => graph.path(wires, position, view.k);
        if (graph.geographic && this.#landDrawnFor !== view) {
            drawLand(byId('land'), view, width, height);
            this.#landDrawnFor = view;
        }
        const labels = new Labels(width, height);
        const visible = graph.nodes.filter(node => labels.shows(position(node)));
        const radius = visible.length > 400 ? 2 : visible.length > 120 ? 3 : 4.5;

        layers.network.selectAll('path').data([graph.backdrop]).join('path').attr('class', 'wires').attr('d', path);
        layers.trace.selectAll('path').data([this.#traced]).join('path').attr('class', 'trace').attr('d', path);
        layers.edges.selectAll('path').data(this.#edges).join('path')
            .attr('class', edge => `edge ${edge.tone}${edge.data ? ' data' : ''}`)
            .attr('data-between', edge => edge.key)
            .attr('d', edge => path([edge]));
        for (const [layer, used] of [[layers.dots, false], [layers.stops, true]]) {
            layer.classed('crowded', radius < 3).selectAll('circle').data(visible.filter(node => this.#used.has(node) === used)).join('circle')
                .attr('class', node => `dot ${used ? 'transit' : node.site ? 'site' : 'forwarder'}`)
                .attr('data-node', node => node.id)
                .attr('r', node => node.site ? radius : radius * 0.7)
                .attr('transform', node => translate(position(node)));
        }
        layers.badges.selectAll('g').data(this.#badges).join('g').call(drawBadges)
            .attr('data-node', ({node}) => node.id)
            .classed('small', size < 1)
            .attr('transform', ({node}) => `${translate(position(node))} scale(${size})`);
        const badged = size < 1 ? [] : this.#badges.map(badge => badge.node);
        layers.ring.selectAll('circle').data(this.#selected ? [this.#selected] : []).join('circle').attr('class', 'ring')
            .attr('r', node => badged.includes(node) ? BADGE_RADIUS + 4 : 10)
            .attr('transform', node => translate(position(node)));
        this.#drawLabels(labels, badged, visible, radius);
        this.#drawViewport();
    }

    #drawLabels(labels, badged, visible, radius) {
        const position = this.#position;
        labels.block([labels.width / 2, 22], labels.width, 44);
        labels.block([labels.width / 2, labels.height - 19], labels.width, 38);
        badged.forEach(node => labels.block(position(node), 2 * BADGE_RADIUS));
        const ends = wires => d3.group(wires.flatMap(wire => [wire, {source: wire.target, target: wire.source}]), wire => wire.source);
        const [thick, thin] = [ends(this.#edges), ends(this.#graph.backdrop)];
        const linesTo = node => (thick.get(node) ?? thin.get(node) ?? []).map(wire => position(wire.target));
        const foremost = new Set([this.#selected, this.#badges[0]?.node, ...badged].filter(Boolean));
        const names = labels.names([...foremost], position, true, linesTo);
        const pills = labels.pills(this.#edges.filter(edge => !this.#graph.wraps(edge)), position);
        const others = visible.filter(node => !foremost.has(node) && (node.site || this.#graph.nodes.length < 60));
        if (visible.length < 400) {
            others.forEach(node => labels.block(position(node), 2 * radius));
            names.push(...labels.names(d3.sort(others, node => !this.#used.has(node)), position, false, linesTo));
        }
        if (this.#pointedAt && names.every(name => name.id !== this.#pointedAt.id)) {
            names.push(...new Labels(labels.width, labels.height).names([this.#pointedAt], position, true, linesTo));
        }
        this.#layers.names.selectAll('text').data(names).join('text')
            .attr('class', name => `name${name.strong ? ' strong' : ''}`)
            .attr('text-anchor', 'middle').attr('dy', '0.35em')
            .attr('transform', name => translate(name.centre))
            .text(name => name.text);
        const groups = this.#layers.pills.selectAll('g').data(pills).join(enter => {
            const group = enter.append('g');
            group.append('rect').attr('y', -9).attr('height', 18).attr('rx', 9);
            group.append('text').attr('dy', '0.35em');
            return group;
        }).attr('class', pill => `pill ${pill.tone}`).attr('transform', pill => translate(pill.centre));
        groups.select('rect').attr('x', pill => -pill.width / 2).attr('width', pill => pill.width);
        groups.select('text').text(pill => pill.text);
    }

    #overview() {
        return fitting(boundsOf(this.#graph.nodes), 150, 96, 0.86);
    }

    #drawLocator() {
        const overview = this.#overview();
        const locator = d3.select('#locator').call(svg => svg.selectChildren().remove());
        locator.append('path').attr('class', 'wires')
            .attr('d', this.#graph.path(this.#graph.backdrop, node => overview.apply([node.x, node.y]), overview.k));
        locator.append('rect').attr('rx', 2);
    }

    /** Shows which part of the network is on the screen, once that is only a part. */
    #drawViewport() {
        const {view, whole, width, height} = this.#camera;
        const overview = this.#overview();
        const [x, y] = overview.apply(view.invert([width / 2, height / 2]));
        const [across, down] = [width, height].map(size => Math.max(6, size * overview.k / view.k));
        d3.select('#locator').attr('hidden', view.k < 1.5 * whole.k ? '' : null).select('rect')
            .attr('x', x - across / 2).attr('y', y - down / 2).attr('width', across).attr('height', down);
    }
}
