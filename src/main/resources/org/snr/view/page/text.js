// Words, numbers and elements. Text enters the page only as text nodes, so no label can become markup.

const threeDigits = new Intl.NumberFormat('en', {maximumSignificantDigits: 3});
const wholeNumber = new Intl.NumberFormat('en', {maximumFractionDigits: 0});

export const byId = id => document.getElementById(id);
export const number = amount => amount === null ? '–' : (Math.abs(amount) < 1000 ? threeDigits : wholeNumber).format(amount);
export const count = (amount, thing) => `${wholeNumber.format(amount)} ${thing}${amount === 1 ? '' : 's'}`;
export const capital = word => word[0].toUpperCase() + word.slice(1).toLowerCase();
export const shorten = text => text.length > 28 ? `${[...text].slice(0, 27).join('')}…` : text;
export const scoreText = score => score === null ? '–' : score.toFixed(2);

/** A placement's figures. Those with a criterion are the ones that a score weighs. */
export function figuresOf(placement) {
    const worst = placement.delayCriterion === 'max';
    return [
        {name: 'Mean delay', key: 'meanDelayMs', unit: 'ms', criterion: worst ? null : 'delay'},
        {name: 'Worst delay', key: 'maxDelayMs', unit: 'ms', criterion: worst ? 'delay' : null},
        {name: 'Bandwidth', key: 'minBandwidthMbps', unit: 'Mbit/s', criterion: 'bandwidth'},
        {name: 'Cost', key: 'totalCostPerGb', unit: '$/GB', criterion: 'cost'},
    ].filter(figure => placement[figure.key] !== null);
}

export const figureText = (placement, figure) => `${number(placement[figure.key])} ${figure.unit}`;

/** An element. Attributes that are functions listen for events; children that are falsy are left out. */
export function h(tag, attributes, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === 'function') {
            element.addEventListener(name, value);
        } else if (value !== null) {
            element.setAttribute(name, value);
        }
    }
    element.append(...children.flat(Infinity).filter(Boolean));
    return element;
}

export function table(headings, rows, attributes = {}) {
    return h('table', attributes,
        h('thead', {}, h('tr', {}, headings.map(heading => h('th', {scope: 'col'}, heading)))),
        h('tbody', {}, rows.map(([first, ...rest]) =>
            h('tr', {}, h('th', {scope: 'row'}, first), rest.map(cell => h('td', {}, cell))))));
}

export const terms = pairs => pairs.map(([term, value]) => [h('dt', {}, term), h('dd', {}, String(value))]);

/** Replaces a panel's content if it differs, and keeps the keyboard's place, so that live updates disturb nobody. */
export function fill(panel, ...children) {
    const next = panel.cloneNode(false);
    next.append(...children.flat(Infinity).filter(Boolean));
    if (!next.isEqualNode(panel)) {
        const focused = panel.contains(document.activeElement) && document.activeElement.id;
        panel.replaceChildren(...next.childNodes);
        if (focused) {
            byId(focused)?.focus({preventScroll: true});
        }
    }
}
