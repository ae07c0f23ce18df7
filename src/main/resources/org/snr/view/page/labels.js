// Finds room for labels, first come first served. A label with no room is left out until the user zooms in.
import {BADGE_RADIUS} from './badges.js';
import {number, shorten} from './text.js';

const MOST_NAMES = 70;
const ruler = document.createElement('canvas').getContext('2d');
const widths = new Map();

function textWidth(text, font) {
    const key = `${font} ${text}`;
    if (!widths.has(key)) {
        ruler.font = `${font} Inter, system-ui, sans-serif`;
        widths.set(key, ruler.measureText(text).width);
    }
    return widths.get(key);
}

function edgeText({tone, delays: [least, most]}) {
    if (tone === 'down') {
        return '✕ down';
    }
    const brief = ms => number(ms < 10 ? Number(ms.toPrecision(2)) : ms);
    const delay = least === undefined ? '?' : most > 1.1 * least ? `${brief(least)}–${brief(most)}` : brief(most);
    return `${delay} ms${tone === 'broken' ? ', broken' : ''}`;
}

export class Labels {
    #taken = [];

    constructor(width, height) {
        this.width = width;
        this.height = height;
    }

    shows([x, y]) {
        return x > 0 && y > 0 && x < this.width && y < this.height;
    }

    /** Keeps labels off a box, given by its centre and size. */
    block([x, y], width, height = width) {
        this.#taken.push({x, y, width, height});
    }

    #claim(centres, width, height) {
        const centre = centres.find(([x, y]) =>
            this.shows([x - width / 2, y - height / 2]) && this.shows([x + width / 2, y + height / 2]) &&
            this.#taken.every(box => Math.abs(box.x - x) * 2 >= box.width + width || Math.abs(box.y - y) * 2 >= box.height + height));
        if (centre) {
            this.block(centre, width, height);
        }
        return centre;
    }

    /** Names beside nodes. Each tries first the side that is furthest from the node's own lines. */
    names(nodes, position, strong, linesTo) {
        const placed = [];
        const gap = strong ? BADGE_RADIUS + 4 : 8;
        const height = strong ? 16 : 13;
        for (const node of nodes.filter(each => this.shows(position(each))).slice(0, 4 * MOST_NAMES)) {
            const text = shorten(node.label);
            const width = textWidth(text, strong ? '650 13px' : '11px') + 4;
            const [x, y] = position(node);
            const sides = [[1, 0], [-1, 0], [0, -1], [0, 1], [0.9, -0.9], [-0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]];
            const bearings = linesTo(node).map(([toX, toY]) => Math.atan2(toY - y, toX - x));
            // A name above or below is wide, so it meets more lines.
            const crowding = ([dx, dy]) => (d3.max(bearings, bearing => Math.cos(bearing - Math.atan2(dy, dx))) ?? 0) + (dy ? 0.35 : 0);
            const centres = d3.sort(sides, crowding)
                .map(([dx, dy]) => [x + dx * gap + Math.sign(dx) * width / 2, y + dy * gap + Math.sign(dy) * height / 2]);
            const centre = this.#claim(centres, width, height);
            if (centre && placed.push({id: node.id, text, strong, centre}) === MOST_NAMES) {
                break;
            }
        }
        return placed;
    }

    /** Delays on the edges that are long enough to carry one. */
    pills(edges, position) {
        return edges.slice(0, 400).flatMap(edge => {
            const text = edgeText(edge);
            const width = textWidth(text, '11px') + 12;
            const [from, to] = [position(edge.source), position(edge.target)];
            const along = d3.interpolateArray(from, to);
            const centre = (edge.tone === 'down' || Math.hypot(to[0] - from[0], to[1] - from[1]) > 56) &&
                this.#claim([0.5, 0.38, 0.62, 0.26, 0.74].map(share => [...along(share)]), width, 19);
            return centre ? [{key: edge.key, tone: edge.tone, text, width, centre}] : [];
        });
    }
}
