// The request form. Options are the command line's: dashed keys, each with a text or a list of texts.
import {byId, h} from './text.js';

const CRITERIA = ['delay', 'bandwidth', 'cost'];
const slider = criterion => byId(`weight-${criterion}`);
const namedFields = () => [...byId('request').elements].filter(field => field.name);

export const listOf = value => [value ?? []].flat();

/** `change` takes the options that differ; null removes one. */
export function connectForm({clusters, help}, change, submit) {
    const form = byId('request');
    byId('cluster-field').hidden = clusters.length === 0;
    form.elements.cluster.append(...clusters.map(name => h('option', {value: name}, name)));
    for (const field of namedFields()) {
        field.title = help[field.name] ?? '';
        field.oninput = () => change({[field.name]: field.value.trim() || null});
    }
    byId('count').oninput = byId('unit').oninput = () => {
        if (byId('count').validity.valid) {
            change({workers: null, slots: null, [byId('unit').value]: byId('count').value});
        }
    };
    for (const criterion of CRITERIA) {
        slider(criterion).oninput = () => {
            const weighted = CRITERIA.filter(each => slider(each).valueAsNumber > 0);
            change({weights: weighted.length ? weighted.map(each => `${each}=${slider(each).value}`) : 'delay=0'});
        };
    }
    byId('default-weights').onclick = () => change({weights: null});
    form.onsubmit = event => {
        event.preventDefault();
        submit();
    };
}

/** Writes options into the form, when they have come from anywhere but the form. */
export function fillForm(options) {
    byId('unit').value = options.slots ? 'slots' : 'workers';
    byId('count').value = options.slots ?? options.workers;
    for (const field of namedFields()) {
        field.value = listOf(options[field.name]).join(',');
        if (field.selectedIndex < 0) {
            field.selectedIndex = 0;
        }
    }
}

/** Shows the weights that the planner used. The sliders follow too, unless they already say as much. */
export function showWeights(weights, known, given) {
    const sum = d3.sum(CRITERIA, criterion => slider(criterion).valueAsNumber);
    const agree = CRITERIA.every(criterion => Math.abs(slider(criterion).valueAsNumber / sum - weights?.[criterion]) < 0.005);
    byId('default-weights').hidden = !given;
    for (const criterion of CRITERIA) {
        const input = slider(criterion);
        input.disabled = !known[criterion];
        if (weights) {
            const share = Math.round(100 * weights[criterion]);
            if (!agree) {
                input.value = share;
            }
            input.ariaValueText = input.nextSibling.textContent = known[criterion] ? `${share}%` : '–';
        }
        input.title = known[criterion] ? '' : `No link’s ${criterion} is known`;
    }
}
