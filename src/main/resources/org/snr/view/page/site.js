// The panel for a selected node. For a site that was not chosen, it tells what including it would cost.
import {byId, capital, count, figureText, figuresOf, fill, h, number, scoreText, table} from './text.js';

function change(before, after) {
    const percent = 100 * (after / before - 1);
    if (Math.abs(after - before) < 1e-9) {
        return 'same';
    }
    return Number.isFinite(percent) ? `${percent > 0 ? '+' : '−'}${number(Number(Math.abs(percent).toPrecision(2)))}%` : 'more';
}

function price(graph, node, inclusion, saved) {
    if (!inclusion) {
        return h('p', {}, 'Not chosen. ', saved ? `To see what it would cost, plan with --require ${node.id}.` : 'Working out what it would cost…');
    }
    if (inclusion.message) {
        return h('p', {}, `It cannot be included: ${inclusion.message}.`);
    }
    const {free, required} = inclusion;
    const only = (one, other) => one.workers.filter(id => id !== node.id && !other.workers.includes(id));
    const [leaving, joining] = [only(free, required), only(required, free)];
    if (free.workers.includes(node.id)) {
        return h('p', {}, `It costs nothing: ${free.strategy} would choose it now.`);
    }
    return [
        h('p', {}, 'Including it ',
            leaving.length ? `displaces ${graph.labels(leaving)}` : 'adds a worker',
            joining.length > 0 && `, and brings in ${graph.labels(joining)}`, '.'),
        table(['Criterion', 'Without', 'With', 'Change'], [
            ...figuresOf(required).map(figure =>
                [figure.name, number(free[figure.key]), figureText(required, figure), change(free[figure.key], required[figure.key])]),
            ['Score', scoreText(free.score), scoreText(required.score), change(free.score, required.score)],
        ]),
    ];
}

export function showSite(state, placement, actions) {
    const {graph, saved} = state;
    const node = graph.byId.get(state.site);
    if (!node) {
        fill(byId('site'));
        return;
    }
    const roles = (placement && graph.roles(placement).get(node.id)) ?? [];
    const chosen = placement?.workers.includes(node.id);
    const facts = [
        node.id !== node.label && node.id,
        node.slots !== null && count(node.slots, 'free slot'),
        ...Object.entries(node.labels).map(([name, value]) => `${name}=${value}`),
        graph.geographic && node.latitude === null && 'no coordinates',
    ];
    const pin = (option, text) => h('button', {
        'id': `site-${option}`,
        'aria-pressed': actions.lists(option, node.id),
        'click': () => actions.toggleSite(option, node.id),
    }, actions.lists(option, node.id) ? `✓ ${text}d` : text);
    fill(byId('site'),
        h('div', {class: 'heading'}, h('h2', {}, node.label),
            h('button', {'id': 'site-close', 'class': 'quiet', 'aria-label': 'Close', 'click': () => actions.selectSite(null)}, '✕')),
        h('div', {class: 'soft'}, facts.filter(Boolean).join(' · ')),
        roles.length > 0 && h('p', {}, `${capital(roles.join(' and '))}.`),
        !node.site && h('p', {}, 'It only forwards, and cannot host a worker.'),
        node.site && placement && !chosen && price(graph, node, state.inclusions.get(node.id), saved),
        node.site && !saved && h('div', {class: 'buttons'}, pin('require', 'Require'), pin('exclude', 'Exclude')));
}
