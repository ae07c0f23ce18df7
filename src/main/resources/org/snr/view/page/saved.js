// A file from bin/snr: every answer is in it already.
import {listOf} from './form.js';
import {Graph} from './graph.js';
import {Screen} from './screen.js';
import {byId} from './text.js';

export function startSaved({network, options, strategy, comparison, tradeoffs, inclusions}) {
    const state = {
        saved: true,
        graph: new Graph(network),
        placements: [],
        problems: [],
        comparison,
        tradeoffs,
        inclusions: new Map(inclusions.map(inclusion => [inclusion.site, inclusion])),
        strategy,
        point: null,
        site: null,
    };
    const screen = new Screen({
        selectSite: site => update({site}),
        chooseStrategy: chosen => update({strategy: chosen, point: null}),
        choosePoint: point => update({point}),
    });

    function update(changes) {
        Object.assign(state, changes);
        const shown = state.point ?? comparison.placements.find(each => each.strategy === state.strategy);
        byId('saved-request').textContent = Object.entries({...state.point?.options ?? {...options, strategy: state.strategy}, 'time-limit': null})
            .filter(([, value]) => value).map(([key, value]) => `--${key} ${listOf(value).join(',')}`).join(' ');
        screen.show(state, shown);
    }

    update({});
}
