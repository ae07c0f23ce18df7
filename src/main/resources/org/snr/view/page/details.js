// The panel that explains one placement: its score, workers, routes, engine and events.
import {badgeIcon} from './badges.js';
import {isBroken, toneOf} from './graph.js';
import {byId, capital, count, figureText, figuresOf, fill, h, number, scoreText, table, terms} from './text.js';

const MOST_ROUTES = 150;
const STATE_MARKS = {planned: '◇', healthy: '●', degraded: '▲', broken: '✕'};

export function stateChip(placement) {
    const tone = toneOf(placement);
    return h('span', {class: `chip ${tone}`}, `${STATE_MARKS[tone]} ${placement.state ? capital(placement.state) : 'Not applied'}`);
}

function verdict({score, provenOptimal, gap, strategy}) {
    if (score === null) {
        return 'Not scored.';
    }
    const distance = score < 1.005 ? 'Ideal.' : score < 2 ? `${Math.round((score - 1) * 100)}% off the ideal.` : 'Far from the ideal of 1.';
    const bound = gap > 0 ? ` The best found in time, within ${number(gap * 100)}% of optimal.` : '';
    return distance + (provenOptimal ? ' Proven optimal.' : strategy === 'optimal' ? bound : '');
}

function figureTable(placement) {
    // With sources or sinks, the ideals are of figures blended with their routes, and so not of those in this table.
    const comparable = criterion => criterion === 'bandwidth' || (criterion && !placement.dataRoutes.length);
    const rows = figuresOf(placement).map(figure => [
        figure.name,
        figureText(placement, figure),
        comparable(figure.criterion) && placement.ideals[figure.criterion] !== null && number(placement.ideals[figure.criterion]),
        figure.criterion && `${Math.round(100 * placement.weights[figure.criterion])}%`,
    ]);
    if (placement.dataMeanDelayMs !== null) {
        rows.push(['Mean data delay', `${number(placement.dataMeanDelayMs)} ms`, '', '']);
    }
    return rows.length > 0 && table(['Criterion', 'Here', 'Ideal', 'Weight'], rows);
}

function workerList(graph, placement, actions) {
    const roles = graph.roles(placement);
    return h('ul', {class: `workers ${toneOf(placement)}`}, placement.workers.map(id => h('li', {},
        h('button', {id: `worker-${id}`, title: roles.get(id).join(', '), click: () => actions.selectSite(id)},
            badgeIcon(roles.get(id)), graph.label(id), placement.slots[id] > 1 && ` ×${placement.slots[id]}`))));
}

/** A route and its mirror image share a row. */
function routeTable(graph, placement, actions) {
    const shape = route => JSON.stringify([d3.least([route.path, route.path.toReversed()], String),
        [route.delayMs, route.bandwidthMbps, route.costPerGb].map(number), isBroken(placement, route)]);
    const rows = d3.groups([...placement.routes, ...placement.dataRoutes], shape).map(([, alike]) => alike);
    const columns = [['ms', 'delayMs'], ['Mbit/s', 'bandwidthMbps'], ['$/GB', 'costPerGb']]
        .filter(([, key]) => rows.some(([route]) => route[key] !== null));
    const name = ([route, back], i) => {
        const via = route.path.slice(1, -1);
        const [show, hide] = [() => actions.trace(route), () => actions.trace(null)];
        return h('button', {id: `route-${i}`, class: 'quiet', focus: show, blur: hide, pointerenter: show, pointerleave: hide},
            `${graph.label(route.from)} ${back ? '⇄' : '→'} ${graph.label(route.to)} `,
            isBroken(placement, route) && h('span', {class: 'chip broken'}, '✕ broken'),
            via.length > 0 && h('span', {class: 'soft'}, `via ${graph.labels(via.slice(0, 3))}${via.length > 3 ? ` and ${via.length - 3} more` : ''}`));
    };
    return rows.length > 0 && [
        h('h3', {}, 'Routes'),
        table(['Between', ...columns.map(([heading]) => heading)],
            rows.slice(0, MOST_ROUTES).map((alike, i) => [name(alike, i), ...columns.map(([, key]) => number(alike[0][key]))]),
            {class: 'routes'}),
        rows.length > MOST_ROUTES && h('p', {class: 'soft'}, `and ${rows.length - MOST_ROUTES} more, which --routes lists.`),
    ];
}

function engineReport({cluster}) {
    return [h('h3', {}, 'Engine'), cluster ? [
        h('dl', {}, terms([
            ['Cluster', cluster.name + (cluster.kind ? ` (${cluster.kind})` : '')],
            ['State', cluster.pending ? 'Working…' : capital(cluster.state ?? 'idle')],
            ...cluster.jobId ? [['Job', cluster.jobId]] : [],
            ...cluster.masterUrl ? [['Master', cluster.masterUrl]] : [],
        ])),
        h('ol', {class: 'events'}, (cluster.steps ?? []).map(step =>
            h('li', {}, h('span', {class: 'heading'}, step.name, h('span', {class: 'chip'}, capital(step.state))), h('span', {class: 'soft'}, step.detail)))),
        cluster.failure && h('p', {class: 'alert broken'}, cluster.failure),
    ] : h('p', {class: 'soft'}, 'No cluster: the traffic is steered, and no master is told.')];
}

function eventList({history}) {
    return [h('h3', {}, 'Recent events'), h('ol', {id: 'events', class: 'events'}, history.slice(-8).reverse().map(({event, time, detail}) =>
        h('li', {},
            h('span', {class: 'heading'}, capital(event),
                h('time', {class: 'soft', datetime: time}, new Date(time).toLocaleString([], {dateStyle: 'medium', timeStyle: 'medium'}))),
            h('span', {class: 'soft'}, detail))))];
}

function driftAdvice(graph, {gainPercent, leaving, joining}) {
    return h('p', {class: 'alert planned'},
        `Rebalancing would move from ${graph.labels(leaving)} to ${graph.labels(joining)}${gainPercent === null ? '' : `, and score ${gainPercent}% better`}.`);
}

function commands(placement, {mayChange, overlay}, actions) {
    const overlaid = overlay?.on && [null, placement.name].includes(overlay.placement);
    return mayChange && h('div', {class: 'buttons'},
        overlay && h('button', {id: 'overlay', click: () => actions.switchOverlay(!overlaid)}, overlaid ? 'Hide in ONOS' : 'Show in ONOS'),
        placement.drift && h('button', {id: 'rebalance', click: actions.rebalance}, 'Rebalance…'),
        h('button', {id: 'remove', class: 'danger', click: actions.remove}, 'Remove…'));
}

export function showDetails(state, placement, actions) {
    const {graph, problems} = state;
    const running = Boolean(placement?.state);
    fill(byId('details'), placement && [
        h('div', {class: 'heading'},
            h('h2', {}, running ? placement.name : state.saved ? 'Placement' : `Preview${state.name ? ` for ${state.name}` : ''}`),
            !state.saved && stateChip(placement)),
        h('p', {class: 'soft'}, `${count(placement.workers.length, 'worker')} by ${placement.strategy}`),
        placement.reason && h('p', {class: `alert ${toneOf(placement)}`}, placement.reason),
        placement.drift && driftAdvice(graph, placement.drift),
        h('p', {class: 'score'}, h('b', {title: 'Score: 1 is ideal'}, scoreText(placement.score)), verdict(placement)),
        figureTable(placement),
        placement.assumed.length > 0 && h('p', {class: 'alert degraded'},
            `Unknown on these routes, and taken as the worst known: ${d3.rollups(placement.assumed, all => all.length, each => each.criterion)
                .map(([criterion, values]) => count(values, `${criterion} value`)).join(', ')}.`),
        running && commands(placement, state, actions),
        h('h3', {}, 'Workers'),
        workerList(graph, placement, actions),
        running && [eventList(placement), engineReport(placement)],
        routeTable(graph, placement, actions),
    ], problems.length > 0 && [h('h3', {}, 'Sites that cannot be used'), problems.map(problem => h('p', {class: 'alert degraded'}, problem))]);
}
