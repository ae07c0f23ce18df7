// The controller's REST API.
import {listOf} from './form.js';

/** The controller drops this page's last question when it gets the next. */
const lane = crypto.getRandomValues(new Uint32Array(2)).join('');

/** Throws an Error that carries the fields of the controller's answer. */
export async function call(method, path, body, signal) {
    // Not relative to the page's address, which may hold a login that fetch would refuse.
    const response = await fetch(new URL(path, location.origin + location.pathname.replace(/ui\/?$/, '')), {
        method,
        signal,
        cache: 'no-store',
        headers: body ? {'Content-Type': 'application/json'} : {},
        body: body && JSON.stringify(body),
    });
    const json = response.headers.get('Content-Type')?.includes('json') ? await response.json() : null;
    if (!response.ok) {
        throw Object.assign(new Error(`the controller answered ${response.status}`), json);
    }
    return json;
}

export function preview(path, options, signal) {
    const query = Object.entries({...options, lane}).flatMap(([key, value]) => listOf(value).map(each => [key, each]));
    return call('GET', `${path}?${new URLSearchParams(query)}`, undefined, signal);
}
