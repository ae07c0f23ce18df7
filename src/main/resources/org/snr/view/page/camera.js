// Where the map looks. It follows the placement until the user pans or zooms, and again when asked to.
import {boundsOf, fitting} from './layout.js';

/** Keeps the frame clear of the tools above and the legend below. */
const MARGIN = 46;

export class Camera {
    view = d3.zoomIdentity;
    following = true;
    width = 0;
    height = 0;

    constructor(svg, moved) {
        this.svg = svg;
        this.zoom = d3.zoom().on('zoom', event => {
            this.following &&= !event.sourceEvent;
            this.view = event.transform;
            moved();
        });
        svg.call(this.zoom);
    }

    measure(graph) {
        ({width: this.width, height: this.height} = this.svg.node().getBoundingClientRect());
        this.graph = graph;
        this.whole = this.#frame(graph.nodes, 0.86, graph.geographic ? 4000 : 3);
        this.zoom.scaleExtent([this.whole.k / 2, this.whole.k * 500]);
    }

    #frame(nodes, share, mostScale) {
        const {k, x, y} = fitting(boundsOf(nodes), this.width, Math.max(100, this.height - 2 * MARGIN), share, mostScale);
        return d3.zoomIdentity.translate(x, y + MARGIN).scale(k);
    }

    /** The whole network if the nodes can be told apart in it, and otherwise the nodes with the sites that they beat. */
    frameOf(nodes) {
        const [[left, top], [right, bottom]] = boundsOf(nodes);
        const [x, y] = [(left + right) / 2, (top + bottom) / 2];
        const rivals = d3.sort(d3.difference(this.graph.sites, nodes), site => Math.hypot(site.x - x, site.y - y)).slice(0, 3);
        const [near, far] = [0.7, 0.4].map(share => this.#frame(nodes, share, this.whole.k * 120));
        const among = this.#frame([...nodes, ...rivals], 0.9);
        const close = among.k > near.k ? near : among.k < far.k ? far : among;
        return nodes.length < 2 || close.k < 1.4 * this.whole.k ? this.whole : close;
    }

    /** Moves only if the nodes are out of sight or far too small or large, so that small changes are easy to compare. */
    follow(nodes, animate) {
        const best = this.frameOf(nodes);
        const near = Math.abs(Math.log(best.k / this.view.k)) < 0.45;
        if (this.following && !(animate && near && nodes.every(node => this.sees(node)))) {
            this.moveTo(best, animate);
        }
    }

    sees(node) {
        const [x, y] = this.view.apply([node.x, node.y]);
        return x > MARGIN && y > MARGIN && x < this.width - MARGIN && y < this.height - MARGIN;
    }

    reveal(node) {
        if (!this.following && !this.sees(node)) {
            this.zoom.translateTo(this.svg.interrupt(), node.x, node.y);
        }
    }

    moveTo(view, animate = true) {
        const calm = !animate || matchMedia('(prefers-reduced-motion: reduce)').matches;
        this.zoom.transform(calm ? this.svg.interrupt() : this.svg.transition().duration(320), view);
    }

    showWhole() {
        this.following = false;
        this.moveTo(this.whole);
    }

    zoomBy(factor) {
        this.following = false;
        this.zoom.scaleBy(this.svg.interrupt(), factor);
    }
}
