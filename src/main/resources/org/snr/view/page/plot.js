// The trade-offs: a point for each placement that no other beats in delay, bandwidth and cost at once.
import {byId, figureText, figuresOf, number} from './text.js';

const PLOT = {width: 300, height: 184, left: 44, right: 14, top: 20, bottom: 32};
const STEPS = {ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1};

function axisScale(points, figure, range) {
    const [least, most] = d3.extent(points, point => point[figure.key]);
    const slack = (most - least || most || 1) * 0.1;
    // A front often has one far end, which would squeeze all the rest into a corner.
    return least > 0 && most > 12 * least
        ? d3.scaleLog([least / 1.3, most * 1.3], range)
        : d3.scaleLinear([Math.max(0, least - slack), most + slack], range);
}

function drawAxis(svg, name, axis, offset, length) {
    const scale = axis.scale();
    const labelled = scale.tickFormat(4);
    svg.selectAll(`g.${name}`).data([0]).join('g').attr('class', name).attr('transform', `translate(${offset})`)
        .call(axis.tickValues(scale.ticks(4).filter(labelled)).tickFormat(number).tickSize(-length).tickPadding(5));
}

export function showTradeoffs(tradeoffs, shown, choose) {
    const points = tradeoffs?.placements ?? [];
    const svg = d3.select('#plot').attr('viewBox', [0, 0, PLOT.width, PLOT.height]);
    const figures = points.length ? figuresOf(points[0]).filter(figure => figure.criterion) : [];
    const [across, up] = [figures[0], figures.at(-1)];
    const sized = figures.length === 3 ? figures[1] : null;
    const plotted = points.length > 1 && figures.length > 1;
    const excuse = tradeoffs === undefined ? 'Searching…' : tradeoffs?.code === 400 ? 'Too many routes to search' :
        !points.length ? 'None found' :
            tradeoffs.complete ? 'One placement is best in every way' : 'Only one was found in the time allowed';
    byId('plot-note').textContent = plotted
        ? [sized && 'larger: more bandwidth', !tradeoffs.complete && 'a sample'].filter(Boolean).join(' · ') : '';
    const captions = plotted ? [
        {text: `${across.name}, ${across.unit}`, x: PLOT.width - PLOT.right, y: PLOT.height - 2, anchor: 'end'},
        {text: `${up.name}, ${up.unit}`, x: 0, y: 10, anchor: 'start'},
    ] : [{text: excuse, x: PLOT.width / 2, y: PLOT.height / 2, anchor: 'middle'}];
    svg.selectChildren('text').data(captions).join('text')
        .attr('x', caption => caption.x).attr('y', caption => caption.y).attr('text-anchor', caption => caption.anchor)
        .text(caption => caption.text);
    if (!plotted) {
        svg.selectAll('g, circle').remove();
        return;
    }

    const x = axisScale(points, across, [PLOT.left, PLOT.width - PLOT.right]);
    const y = axisScale(points, up, [PLOT.height - PLOT.bottom, PLOT.top]);
    const radius = d3.scaleSqrt(d3.extent(points, point => point[sized?.key] ?? 0), [4, 9]);
    drawAxis(svg, 'x', d3.axisBottom(x), [0, PLOT.height - PLOT.bottom], PLOT.height - PLOT.bottom - PLOT.top);
    drawAxis(svg, 'y', d3.axisLeft(y), [PLOT.left, 0], PLOT.width - PLOT.left - PLOT.right);
    const current = points.find(point => figures.every(figure => Math.abs(point[figure.key] - shown?.[figure.key]) < 1e-9));
    const describe = point => figures.map(figure => `${figure.name} ${figureText(point, figure)}`).join(', ');
    const circles = svg.selectAll('circle').data(points).join('circle');
    circles.attr('class', 'point').attr('role', 'button')
        .attr('cx', point => x(point[across.key])).attr('cy', point => y(point[up.key]))
        .attr('r', point => radius(point[sized?.key] ?? 0))
        .attr('tabindex', point => point === (current ?? points[0]) ? 0 : -1)
        .attr('aria-pressed', point => point === current)
        .attr('aria-label', describe)
        .on('click', (event, point) => choose(point))
        .on('keydown', (event, point) => {
            const next = points.indexOf(point) + (STEPS[event.key] ?? 0);
            if (points[next] && (event.key in STEPS || event.key === 'Enter' || event.key === ' ')) {
                event.preventDefault();
                circles.nodes()[next].focus();
                choose(points[next]);
            }
        })
        .selectAll('title').data(point => [point]).join('title').text(describe);
}
