import {LivePage} from './live.js';
import {startSaved} from './saved.js';
import {byId} from './text.js';

const embedded = JSON.parse(byId('data').textContent);
document.body.classList.add(embedded.snapshot ? 'is-live' : 'is-saved');
if (embedded.snapshot) {
    new LivePage(embedded);
} else {
    startSaved(embedded);
}
