// Draws the whole page from one state. Both the live page and a saved file use it.
import {showDetails, stateChip} from './details.js';
import {NetworkMap} from './map.js';
import {showTradeoffs} from './plot.js';
import {showSite} from './site.js';
import {showStrategies} from './strategies.js';
import {byId, count, fill, h, number} from './text.js';

export class Screen {
    #namesFor;

    /** The actions are what the user can do: selectSite, chooseStrategy, choosePoint and those of the live page. */
    constructor(actions) {
        this.map = new NetworkMap(actions.selectSite);
        this.actions = {...actions, trace: route => this.map.trace(route)};
    }

    show(state, placement) {
        const {graph} = state;
        const running = state.placements.find(each => each.name === state.name);
        const leaving = placement ? running?.workers.filter(id => !placement.workers.includes(id)) : [];
        document.title = `${placement?.name ?? graph.name} · SNR`;
        byId('network').textContent = [graph.name, count(graph.sites.length, 'site'),
            ...graph.nodes.length > graph.sites.length ? [count(graph.nodes.length - graph.sites.length, 'forwarding node')] : [],
            count(graph.wires.length, 'link')].join(' · ');
        this.map.show(graph, placement, leaving, state.site);
        showDetails(state, placement, this.actions);
        showSite(state, placement, this.actions);
        showStrategies(graph, state.comparison, !placement?.state && !state.point && placement?.strategy, this.actions.chooseStrategy);
        byId('tradeoffs').hidden = Object.values(graph.known).filter(Boolean).length < 2;
        showTradeoffs(state.tradeoffs, placement, this.actions.choosePoint);
        this.#listPlacements(state);
        this.#offerNames(graph);
    }

    #listPlacements({placements, name}) {
        fill(byId('placements'), placements.length === 0 && h('li', {class: 'soft'}, 'None yet.'), placements.map(each => h('li', {},
            h('button', {'id': `placement-${each.name}`, 'aria-pressed': each.name === name, 'click': () => this.actions.open(each.name)},
                h('b', {}, each.name), stateChip(each),
                h('span', {class: 'soft'}, [count(each.workers.length, 'worker'),
                    each.meanDelayMs !== null && `${number(each.meanDelayMs)} ms`, each.cluster?.name].filter(Boolean).join(' · '))))));
    }

    /** Labels may repeat, so a repeated one is offered with its id. */
    #offerNames(graph) {
        if (this.#namesFor === graph.places) {
            return;
        }
        this.#namesFor = graph.places;
        const ids = new Map(d3.groups(graph.sites, site => site.label).flatMap(([label, sites]) =>
            sites.map(site => [sites.length > 1 ? `${label} (${site.id})` : label, site.id])));
        fill(byId('names'), d3.sort(ids.keys()).map(value => h('option', {value})));
        byId('find').onchange = ({target: {value}}) => {
            const like = [...ids.keys()].find(name => value && name.toLowerCase().includes(value.toLowerCase()));
            this.actions.selectSite(ids.get(value) ?? graph.byId.get(value)?.id ?? ids.get(like) ?? null);
        };
    }
}
