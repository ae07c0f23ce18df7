// The page in the controller: it follows the network, and previews each change of the request.
import {call, preview} from './api.js';
import {askToApply, askToRebalance, askToRemove} from './dialogs.js';
import {connectForm, fillForm, listOf, showWeights} from './form.js';
import {Graph} from './graph.js';
import {Screen} from './screen.js';
import {byId, fill, h} from './text.js';

const POLL_MS = 1000;
/** The first answer must feel immediate. If it is not proven, a longer search follows. */
const QUICK_SECONDS = 0.05;
const THOROUGH_SECONDS = 2;
/** The slower questions wait until the user has stopped dragging or typing. */
const SETTLE_MS = 250;

export class LivePage {
    #state;
    #screen;
    #questions;
    #polls = 0;
    #lastSnapshot;

    constructor(setup) {
        this.setup = setup;
        this.#state = {mayChange: setup.mayChange, inclusions: new Map(), site: null};
        this.#screen = new Screen({
            open: name => this.#open(name),
            selectSite: site => this.#update({site}),
            chooseStrategy: strategy => this.#change({strategy}),
            choosePoint: ({options}) => this.#set({'strategy': null, 'weights': options.weights, 'min-bandwidth': options['min-bandwidth']}, true),
            lists: (option, id) => this.#sites(option).includes(id),
            toggleSite: (option, id) => this.#toggleSite(option, id),
            switchOverlay: on => this.#after(on ? call('POST', 'overlay', {placement: this.#state.name}) : call('DELETE', 'overlay')),
            rebalance: () => this.#after(askToRebalance(this.#state.graph, this.#running())),
            remove: () => this.#after(askToRemove(this.#state.graph, this.#running())),
        });
        connectForm(setup, changes => this.#change(changes), () => this.#apply());
        byId('new').onclick = () => this.#open(null);
        byId('user').textContent = setup.user + (setup.mayChange ? '' : ' (read-only)');
        byId('apply').hidden = !setup.mayChange;
        this.#take(setup.snapshot);
        const {placements} = this.#state;
        this.#open((placements.find(each => `#${each.name}` === location.hash) ?? placements[0])?.name ?? null);
        this.#follow();
    }

    #running() {
        return this.#state.placements.find(each => each.name === this.#state.name);
    }

    #shown() {
        const {edited, comparison, options} = this.#state;
        return (!edited && this.#running()) || comparison?.placements.find(each => each.strategy === (options.strategy ?? 'optimal'));
    }

    #open(name) {
        const state = this.#state;
        state.name = name;
        state.revision = this.#running()?.revision;
        const options = this.#running()?.options ?? {workers: String(Math.max(1, Math.min(3, state.graph.sites.length)))};
        history.replaceState(null, '', name ? `#${name}` : '#');
        fillForm(options);
        this.#forget(false);
        this.#update({options, edited: false});
    }

    #change(changes, keepTradeoffs = false) {
        const options = Object.fromEntries(Object.entries({...this.#state.options, ...changes}).filter(([, value]) => value));
        const keys = Object.keys(changes);
        if (keys.some(key => key !== 'strategy')) {
            this.#forget(keepTradeoffs || keys.every(key => key === 'weights'));
        }
        this.#update({options, edited: true, inclusions: new Map()});
    }

    #set(changes, keepTradeoffs) {
        this.#change(changes, keepTradeoffs);
        fillForm(this.#state.options);
    }

    #sites(option) {
        return listOf(this.#state.options[option]).flatMap(list => this.#state.graph.byId.has(list) ? list : list.split(',').map(id => id.trim()));
    }

    #toggleSite(option, id) {
        const others = each => this.#sites(each).filter(listed => listed !== id);
        const lists = {require: others('require'), exclude: others('exclude')};
        if (!this.#sites(option).includes(id)) {
            lists[option].push(id);
        }
        this.#set(Object.fromEntries(Object.entries(lists).map(([key, ids]) => [key, ids.length ? ids : null])));
    }

    /** The old answers stay on the screen until new ones replace them. */
    #forget(keepTradeoffs) {
        Object.assign(this.#state, {compared: 0, traded: keepTradeoffs && this.#state.traded, inclusions: new Map()});
    }

    #update(changes) {
        Object.assign(this.#state, changes);
        this.#questions?.abort();
        this.#questions = new AbortController();
        this.#inquire(this.#questions.signal);
        // A change that needs a new preview is drawn when that arrives, so that drawing does not hold it up.
        if (this.#state.compared || !this.#state.edited) {
            this.#draw();
        }
        document.body.classList.toggle('stale', !this.#state.compared);
    }

    /** Asks for what is missing, the most urgent first. The next change aborts it. */
    async #inquire(signal) {
        const state = this.#state;
        const request = Object.entries(state.options).filter(([key]) => key in this.setup.help);
        const question = (path, seconds, more) => preview(path, {...Object.fromEntries(request), 'name': state.name, 'time-limit': seconds, ...more}, signal)
            .catch(error => {
                signal.throwIfAborted();
                return {...error, message: error.message};
            });
        const learn = changes => {
            signal.throwIfAborted();
            Object.assign(state, changes);
            this.#draw();
        };
        const compare = async seconds => {
            const answer = await question('preview', seconds, {strategy: null});
            if (answer.message && answer.code !== 400 && !answer.proven && seconds < THOROUGH_SECONDS) {
                return compare(THOROUGH_SECONDS);
            }
            const proven = answer.proven || answer.code === 400 || answer.placements?.some(each => each.provenOptimal);
            return learn({comparison: answer.message ? null : answer, refusal: answer.message ? answer : null, compared: proven ? THOROUGH_SECONDS : seconds});
        };
        try {
            if (!state.compared) {
                await compare(QUICK_SECONDS);
            }
            const {site} = state;
            if (state.graph.byId.get(site)?.site && this.#shown()?.workers.includes(site) === false && !state.inclusions.has(site)) {
                const inclusion = await question('preview/including', 0.5, {site});
                learn({inclusions: new Map(state.inclusions).set(site, inclusion)});
            }
            await new Promise(resolve => {
                setTimeout(resolve, SETTLE_MS);
            });
            if (state.compared < THOROUGH_SECONDS) {
                await compare(THOROUGH_SECONDS);
            }
            if (!state.traded) {
                learn({tradeoffs: state.comparison && await question('preview/tradeoffs', THOROUGH_SECONDS, {strategy: null}), traded: true});
            }
        } catch (error) {
            if (!signal.aborted) {
                throw error;
            }
        }
    }

    #draw() {
        const state = this.#state;
        const shown = this.#shown();
        const refusal = !shown && (state.refusal ?? state.comparison?.refusals.find(each => each.strategy === (state.options.strategy ?? 'optimal')));
        const {binding, nearest} = refusal || {};
        this.#screen.show(state, shown);
        showWeights(state.compared || !state.edited ? shown?.weights : null, state.graph.known, state.options.weights);
        fill(byId('notice'), refusal && (refusal.message ?? refusal.reason),
            binding && nearest && h('button', {id: 'nearest', click: () => this.#set({[binding]: nearest})}, `Use ${nearest}`));
        byId('plot').classList.toggle('outdated', !state.traded);
        byId('apply').disabled = !shown;
        byId('request').elements.cluster.disabled = Boolean(state.name);
        document.body.classList.toggle('stale', !state.compared);
    }

    async #apply() {
        const {graph, options, revision, placements, mayChange} = this.#state;
        const applied = mayChange && await askToApply(graph, options, this.#running(), revision, placements);
        if (applied) {
            await this.#poll();
            this.#open(applied.name);
        }
    }

    async #after(change) {
        try {
            await change;
            await this.#poll();
        } catch (error) {
            fill(byId('notice'), error.message);
        }
    }

    #take({network, placements, overlay, problems}) {
        const graph = new Graph(network, this.#state.graph);
        Object.assign(this.#state, {graph, placements, overlay, problems});
    }

    async #poll() {
        const turn = ++this.#polls;
        const snapshot = await call('GET', 'ui/state', undefined, AbortSignal.timeout(15000)).catch(error => error);
        if (turn !== this.#polls) {
            return;
        }
        const lost = snapshot instanceof Error;
        byId('connection').textContent = lost ? '▲ The controller does not answer; this is the last known state' : '';
        const text = lost ? null : JSON.stringify(snapshot);
        if (text !== this.#lastSnapshot && !lost) {
            const state = this.#state;
            const basis = () => JSON.stringify([state.graph.shape, state.placements.map(each => [each.name, each.revision])]);
            const before = basis();
            this.#take(snapshot);
            if (state.name && !this.#running()) {
                this.#open(null);
            } else if (basis() === before && this.#lastSnapshot !== null) {
                this.#draw();
            } else if (state.name && !state.edited) {
                this.#open(state.name);
            } else {
                this.#forget(false);
                this.#update({});
            }
        }
        this.#lastSnapshot = text;
    }

    #follow() {
        setTimeout(() => (document.hidden ? Promise.resolve() : this.#poll()).finally(() => this.#follow()), POLL_MS);
    }
}
