// The strategies side by side. Their small maps share one frame, so that the eye can compare their extents.
import {boundsOf, fitting} from './layout.js';
import {byId, figureText, figuresOf, fill, h, scoreText} from './text.js';

const SKETCH_WIDTH = 240;
const SKETCH_HEIGHT = 120;
const ABOUT = new Map([['optimal', 'least score'], ['snr', 'the paper’s walk'], ['default', 'first sites']]);

function sketch(graph, placement, edges, view) {
    const position = node => view.apply([node.x, node.y]);
    const svg = d3.create('svg').attr('viewBox', [0, 0, SKETCH_WIDTH, SKETCH_HEIGHT]).attr('aria-hidden', true);
    const draw = (wires, style) => svg.append('path').attr('class', style).attr('d', graph.path(wires, position, view.k));
    draw(graph.backdrop, 'wires');
    draw(edges, 'edge');
    svg.selectAll('circle').data(placement.workers.map(id => graph.byId.get(id)).filter(Boolean)).join('circle')
        .attr('class', 'worker').attr('r', 4).attr('transform', node => `translate(${position(node)})`);
    return svg.node();
}

export function showStrategies(graph, comparison, chosen, choose) {
    const {placements = [], refusals = []} = comparison ?? {};
    const edges = placements.map(placement => graph.edges(placement));
    const nodes = [
        ...edges.flat().flatMap(edge => [edge.source, edge.target]),
        ...placements.flatMap(placement => placement.workers).map(id => graph.byId.get(id)).filter(Boolean),
    ];
    const frame = (some, mostScale) => fitting(boundsOf(some), SKETCH_WIDTH, SKETCH_HEIGHT, 0.86, mostScale);
    const view = frame(nodes, 10 * frame(graph.nodes).k);
    const title = (strategy, end) => h('span', {class: 'heading'},
        h('span', {}, h('b', {}, strategy), ' ', h('span', {class: 'soft'}, ABOUT.get(strategy))), end);
    fill(byId('strategies'),
        placements.map((placement, i) => h('button', {
            'id': `strategy-${placement.strategy}`,
            'class': 'card planned',
            'aria-pressed': placement.strategy === chosen,
            'click': () => choose(placement.strategy),
        },
        title(placement.strategy, h('b', {title: 'Score: 1 is ideal'}, scoreText(placement.score))),
        sketch(graph, placement, edges[i], view),
        figuresOf(placement).filter(figure => figure.criterion).map(figure =>
            h('span', {class: 'figure'}, h('span', {class: 'soft'}, figure.name), figureText(placement, figure))))),
        refusals.map(({strategy, reason}) => h('div', {class: 'card refused'}, title(strategy), h('p', {class: 'soft'}, reason))));
}
