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
    const path = new Path2D();
    points.forEach(point => path.lineTo(...point));
    path.closePath();
    return {path, xs: d3.extent(points, point => point[0]), ys: d3.extent(points, point => point[1])};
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
    // The countries are filled as one shape, so that no border shows.
    const land = new Path2D();
    for (const shift of [-WORLD_WIDTH, 0, WORLD_WIDTH]) {
        landRings.filter(({xs, ys}) => xs[0] + shift < right && xs[1] + shift > left && ys[0] < bottom && ys[1] > top)
            .forEach(({path}) => land.addPath(path, {e: shift}));
    }
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.transform(view.k, 0, 0, view.k, view.x, view.y);
    pen.fill(land);
    // Close up, gaps show where two countries' outlines disagree.
    if (view.k > 25) {
        Object.assign(pen, {strokeStyle: pen.fillStyle, lineWidth: 0.07, lineJoin: 'round'}).stroke(land);
    }
}
