// A role has a shape and a letter of its own, so that none depends on colour.
import {capital, h} from './text.js';

const ROUND = d3.symbol(d3.symbolCircle, 450)();
const ROLES = {
    master: {letters: 'M', shape: 'M-8-12h16q4 0 4 4v16q0 4-4 4h-16q-4 0-4-4v-16q0-4 4-4z'},
    worker: {letters: 'W', shape: ROUND},
    hub: {letters: 'H', shape: 'M0-14 12-7V7L0 14-12 7V-7z'},
    spoke: {letters: 'S', shape: 'M0-14 14 0 0 14-14 0z'},
    source: {letters: 'in', shape: ROUND},
    sink: {letters: 'out', shape: ROUND},
    leaving: {letters: '✕', shape: ROUND},
};
const LINES = {degraded: 'Degraded', broken: 'Broken route', down: 'Link down'};

export const BADGE_RADIUS = 13;

/** Draws into each group of a selection whose data have roles. A master shows its tier too. */
export function drawBadges(groups) {
    groups.attr('class', ({roles}) => `badge ${roles[0]}`);
    groups.selectAll('path').data(badge => [badge]).join('path').attr('d', ({roles}) => ROLES[roles[0]].shape);
    groups.selectAll('text').data(badge => [badge]).join('text').attr('dy', '0.36em').text(({roles}) =>
        roles.filter((role, i) => i === 0 || role === 'hub' || role === 'spoke').map(role => ROLES[role].letters).join(''));
}

const iconFrame = () => d3.create('svg').attr('viewBox', '-15 -15 30 30').attr('width', 21).attr('height', 21).attr('aria-hidden', true);

export function badgeIcon(roles) {
    const icon = iconFrame();
    icon.append('g').datum({roles}).call(drawBadges);
    return icon.node();
}

/** Explains what is on the map now, and nothing else. */
export function legend(roles, tones, tone) {
    const item = (icon, text) => h('li', {class: tone}, icon, text);
    const mark = (tag, style, attribute, value) => iconFrame().call(icon => icon.append(tag).attr('class', style).attr(attribute, value)).node();
    return [
        Object.keys(ROLES).filter(role => roles.has(role)).map(role => item(badgeIcon([role]), capital(role))),
        item(mark('circle', 'dot', 'r', 6), 'Site'),
        [...tones].sort().map(line => item(mark('path', `edge ${line}`, 'd', 'M-13 0H13'), LINES[line] ?? 'Route')),
    ];
}
