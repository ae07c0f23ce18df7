// Gives each node its x and y: in degrees of a Mercator map, or by force where coordinates are lacking.

export const WORLD_WIDTH = 360;
const LEAST_SHARE_LOCATED = 0.3;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export function mercatorY(latitude) {
    const radians = Math.max(-85, Math.min(85, latitude)) * Math.PI / 180;
    return -d3.geoMercatorRaw(0, radians)[1] * 180 / Math.PI;
}

/** Returns whether the positions are geographic. */
export function layOut(nodes, wires, dense) {
    const located = nodes.filter(node => node.latitude !== null);
    const geographic = located.length > 1 && located.length >= LEAST_SHARE_LOCATED * nodes.length;
    if (geographic) {
        project(located);
        placeAmongNeighbours(nodes, located, wires);
    } else {
        placeByForce(nodes, wires, dense);
    }
    // Nodes on one spot fan out by a few pixels, at every zoom.
    for (const crowd of d3.group(nodes, node => `${node.x.toFixed(3)},${node.y.toFixed(3)}`).values()) {
        crowd.forEach((node, i) => {
            node.fan = d3.pointRadial(i * GOLDEN_ANGLE, 11 * Math.sqrt(i));
        });
    }
    return geographic;
}

/** Cuts the globe in the widest gap between nodes, so that a network across the Pacific stays in one piece. */
function project(located) {
    const wrap = longitude => ((longitude + 180) % WORLD_WIDTH + WORLD_WIDTH) % WORLD_WIDTH - 180;
    const longitudes = d3.sort(located.map(node => wrap(node.longitude)));
    const gaps = d3.pairs([longitudes.at(-1) - WORLD_WIDTH, ...longitudes]);
    const [, west] = d3.greatest(gaps, ([from, to]) => to - from + (from < -180 ? 30 : 0));
    for (const node of located) {
        const longitude = wrap(node.longitude);
        node.x = longitude < west ? longitude + WORLD_WIDTH : longitude;
        node.y = mercatorY(node.latitude);
    }
}

/** A node without coordinates settles at the mean of its neighbours, or below the map if none of them has any. */
function placeAmongNeighbours(nodes, located, wires) {
    const neighbours = new Map(nodes.filter(node => node.latitude === null).map(node => [node, []]));
    for (const {source, target} of wires) {
        neighbours.get(source)?.push(target);
        neighbours.get(target)?.push(source);
    }
    for (let round = 0; round < 50; round++) {
        neighbours.forEach((around, node) => {
            node.x = d3.mean(around, other => other.x);
            node.y = d3.mean(around, other => other.y);
        });
    }
    const [[left, top], [right, bottom]] = boundsOf(located);
    [...neighbours.keys()].filter(node => node.x === undefined).forEach((node, i, strays) => {
        node.x = left + (right - left) * (i + 1) / (strays.length + 1);
        node.y = bottom + 0.08 * Math.max(bottom - top, right - left);
    });
}

/** Slow links are drawn longer. */
function placeByForce(nodes, wires, dense) {
    const typical = d3.median(wires, wire => wire.delayMs) || 1;
    const length = wire => (dense ? 300 : 50) * Math.min(3, 0.25 + 0.75 * (wire.delayMs ?? typical) / typical);
    const ticks = Math.round(Math.max(40, Math.min(300, 150000 / nodes.length)));
    d3.forceSimulation(nodes)
        .alphaDecay(1 - 0.001 ** (1 / ticks))
        .force('links', d3.forceLink(wires).distance(length))
        .force('apart', d3.forceManyBody().strength(-160))
        .force('x', d3.forceX().strength(0.02))
        .force('y', d3.forceY().strength(0.05))
        .stop()
        .tick(ticks);
}

export function boundsOf(nodes) {
    const [left = 0, right = 0] = d3.extent(nodes, node => node.x);
    const [top = 0, bottom = 0] = d3.extent(nodes, node => node.y);
    return [[left, top], [right, bottom]];
}

/** The zoom that centres the bounds in a box, and lets them fill a share of it. */
export function fitting([[left, top], [right, bottom]], width, height, share, mostScale = 4000) {
    const scale = Math.min(mostScale, share * width / (right - left), share * height / (bottom - top));
    return d3.zoomIdentity.translate(width / 2, height / 2).scale(scale).translate(-(left + right) / 2, -(top + bottom) / 2);
}
