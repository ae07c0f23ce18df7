// Everything that changes the network asks first.
import {call, callExpecting} from './api.js';
import {byId, count, figureText, figuresOf, fill, h, terms} from './text.js';

/**
 * Shows the body that `prepare` gives, and runs `act` once the user agrees. A refusal leaves the dialog open, with
 * its reason. Resolves to act's result, or to undefined if the user backs out.
 */
function ask({title, verb, prepare, act}) {
    const [dialog, confirm, cancel] = ['ask', 'ask-confirm', 'ask-cancel'].map(byId);
    let open = true;
    const attempt = async step => {
        confirm.disabled = true;
        byId('ask-error').textContent = '';
        try {
            await step();
            confirm.disabled &&= !open;
        } catch (error) {
            if (open) {
                byId('ask-error').textContent = error.message;
            }
        }
    };
    byId('ask-title').textContent = title;
    confirm.textContent = verb;
    cancel.textContent = 'Cancel';
    cancel.onclick = () => dialog.close();
    fill(byId('ask-body'), h('p', {class: 'soft'}, 'Planning…'));
    dialog.showModal();
    cancel.focus();
    attempt(async () => {
        const body = await prepare();
        if (open) {
            fill(byId('ask-body'), body);
        }
    });
    return new Promise(resolve => {
        dialog.onclose = () => {
            open = false;
            resolve(undefined);
        };
        dialog.querySelector('form').onsubmit = async event => {
            event.preventDefault();
            // A request that has gone out cannot be taken back.
            cancel.textContent = 'Close';
            await attempt(async () => {
                resolve(await act() ?? true);
                if (open) {
                    dialog.close();
                }
            });
            confirm.disabled &&= !open;
        };
    });
}

/** What a dry run says. It is the whole search on the cluster's own sites, so it has the last word over a preview. */
function outcome(graph, planned, running) {
    const leaving = running?.workers.filter(id => !planned.workers.includes(id)) ?? [];
    return [
        h('dl', {}, terms([
            ['Workers', graph.labels(planned.workers)],
            ['Master', graph.label(planned.master)],
            ...leaving.length ? [['Leaving', graph.labels(leaving)]] : [],
            ...figuresOf(planned).map(figure => [figure.name, figureText(planned, figure)]),
            ['Cluster', planned.options.cluster ?? 'none'],
        ])),
        h('p', {}, planned.state === 'PLANNED'
            ? `The switches will steer ${count(planned.routes.length + planned.dataRoutes.length, 'route')}.`
            : `${planned.name} runs like this already.`),
        planned.notes.map(note => h('p', {class: 'soft'}, note)),
    ];
}

/** `revision` is the one of the running placement that the options were taken from. */
export function askToApply(graph, options, running, revision, placements) {
    const unused = d3.range(1, placements.length + 2).map(n => `placement-${n}`).find(name => placements.every(each => each.name !== name));
    const field = h('input', {id: 'ask-name', required: '', value: running?.name ?? unused});
    return ask({
        title: running ? `Change ${running.name}?` : 'Apply this placement?',
        verb: 'Apply',
        prepare: async () => [
            outcome(graph, await call('POST', 'placements', {...options, name: field.value, dryRun: true}), running),
            !running && h('label', {}, 'Name', field),
        ],
        act: () => callExpecting('POST', 'placements', {...options, name: field.value}, running && revision),
    });
}

export function askToRebalance(graph, running) {
    const path = `placements/${running.name}/rebalance`;
    return ask({
        title: `Rebalance ${running.name}?`,
        verb: 'Rebalance',
        prepare: async () => outcome(graph, await call('POST', path, {dryRun: true}), running),
        act: () => callExpecting('POST', path, {}, running.revision),
    });
}

export function askToRemove(graph, running) {
    const force = h('input', {type: 'checkbox'});
    return ask({
        title: `Remove ${running.name}?`,
        verb: 'Remove',
        prepare: () => [
            h('p', {}, `Traffic between ${graph.labels(running.workers)} will no longer be steered.`),
            running.cluster && h('p', {}, `What it started on the cluster ${running.cluster.name} will be stopped.`),
            running.state === 'STOPPING' && h('label', {class: 'check'}, force, 'Forget it without stopping anything'),
        ],
        act: () => callExpecting('DELETE', `placements/${running.name}?force=${force.checked}`, undefined, running.revision),
    });
}
