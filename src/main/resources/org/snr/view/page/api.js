// The controller's REST API.
import {listOf} from './form.js';

/** The controller drops this page's last question when it gets the next. */
const lane = crypto.getRandomValues(new Uint32Array(2)).join('');

/** Throws an Error that carries the fields of the controller's answer. */
export async function call(method, path, body, signal, headers = {}) {
    // Not relative to the page's address, which may hold a login that fetch would refuse.
    const response = await fetch(new URL(path, location.origin + location.pathname.replace(/ui\/?$/, '')), {
        method,
        signal,
        cache: 'no-store',
        headers: body ? {...headers, 'Content-Type': 'application/json'} : headers,
        body: body && JSON.stringify(body),
    });
    const json = response.headers.get('Content-Type')?.includes('json') ? await response.json() : null;
    if (!response.ok) {
        throw Object.assign(new Error(`the controller answered ${response.status}`), json);
    }
    return json;
}

/** A call that changes nothing unless the placement is at this revision, or with none given unless its name is free. */
export function callExpecting(method, path, body, revision) {
    return call(method, path, body, undefined, revision ? {'If-Match': `"${revision}"`} : {'If-None-Match': '*'}).catch(error => {
        throw error.code !== 412 ? error : new Error(revision
            ? 'Somebody has changed or removed this placement since you opened it. Select it in the list to see it as it is now.'
            : `${body.name} exists: choose another name, or select it in the list to change it`);
    });
}

export function preview(path, options, signal) {
    const query = Object.entries({...options, lane}).flatMap(([key, value]) => listOf(value).map(each => [key, each]));
    return call('GET', `${path}?${new URLSearchParams(query)}`, undefined, signal);
}
