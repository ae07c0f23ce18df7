// The coastline behind a geographic layout. It has a canvas of its own, since only a move of the camera changes it.
import {WORLD_WIDTH, mercatorY} from './layout.js';
import {byId} from './text.js';

const STEPS_PER_DEGREE = 1024;
let landRings;

/** A packed ring is a pair of characters for each point: the step from the last point, zigzag-coded, plus 64. */
function unpackRing(packed, start) {
    const step = at => {
        const code = packed.charCodeAt(at) - 64;
        return code % 2 ? -(code + 1) / 2 : code / 2;
    };
    let [x, y] = start;
    const points = d3.range(0, packed.length, 2)
        .map(at => [(x += step(at)) / STEPS_PER_DEGREE, mercatorY((y += step(at + 1)) / STEPS_PER_DEGREE)]);
    return {points, xs: d3.extent(points, point => point[0]), ys: d3.extent(points, point => point[1])};
}

/** Leaves out the points that are closer together than the eye can see. */
function traceRing(pen, {points}, shift, grain) {
    let last = points[0];
    pen.moveTo(last[0] + shift, last[1]);
    for (const point of points) {
        if (Math.abs(point[0] - last[0]) + Math.abs(point[1] - last[1]) > grain) {
            last = point;
            pen.lineTo(last[0] + shift, last[1]);
        }
    }
}

function readRings() {
    return JSON.parse(byId('world').textContent).features.flatMap(({geometry: {type, coordinates, encodeOffsets}}) =>
        d3.zip(coordinates.flat(), type === 'Polygon' ? encodeOffsets : encodeOffsets.flat()).map(ring => unpackRing(...ring)));
}

export function drawLand(canvas, view, width, height) {
    landRings ??= readRings();
    const style = getComputedStyle(canvas);
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    const pen = canvas.getContext('2d');
    pen.fillStyle = style.getPropertyValue('--sea');
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.fillStyle = style.getPropertyValue('--land');
    const [[left, top], [right, bottom]] = [view.invert([0, 0]), view.invert([width, height])];
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.transform(view.k, 0, 0, view.k, view.x, view.y);
    // A stroke in the land's own colour closes the gaps between countries, so that no border shows.
    Object.assign(pen, {strokeStyle: pen.fillStyle, lineWidth: view.k > 40 ? 0.07 : 1 / view.k / devicePixelRatio, lineJoin: 'bevel'});
    for (const shift of [-WORLD_WIDTH, 0, WORLD_WIDTH]) {
        for (const ring of landRings.filter(({xs, ys}) => xs[0] + shift < right && xs[1] + shift > left && ys[0] < bottom && ys[1] > top)) {
            pen.beginPath();
            traceRing(pen, ring, shift, 1.5 / view.k);
            pen.fill();
            pen.stroke();
        }
    }
}
