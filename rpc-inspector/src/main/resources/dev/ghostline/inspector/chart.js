// A chart over time, in SVG. Its legend shows the newest values, or those under the pointer.

import { element, span } from './view.js';

const HEIGHT = 130;
const MARGIN = { left: 58, right: 4, top: 8, bottom: 16 };

function shape(tag, attributes, ...children) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.append(...children);
  return made;
}

function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * [1, 2, 3, 4, 6, 8, 10].find((step) => step * power >= value * 0.999);
}

export class Chart {
  #svg = shape('svg', { role: 'img' });
  #legend = element('div', 'legend');
  #points = [];
  #pointerX = null;
  #options;

  /**
   * Each series has a name and a function of a point. Those that are `stacked` are areas on top of
   * each other, one that is `unplotted` is only in the legend, and the axis goes to `least` at least.
   */
  constructor(section, options) {
    this.#options = options;
    this.#svg.setAttribute('aria-label', `${section.textContent} over time`);
    section.append(this.#svg, this.#legend);
    this.#svg.addEventListener('pointermove', (event) => this.#point(event.offsetX));
    this.#svg.addEventListener('pointerleave', () => this.#point(null));
    new ResizeObserver(() => this.#draw()).observe(section);
  }

  show(points) {
    this.#points = points;
    this.#draw();
  }

  #point(x) {
    this.#pointerX = x;
    this.#draw();
  }

  #draw() {
    const { series, format, least } = this.#options;
    const points = this.#points;
    const right = this.#svg.clientWidth - MARGIN.right;
    const bottom = HEIGHT - MARGIN.bottom;
    const end = points.at(-1)?.time ?? 0;
    const seconds = [30, 60, 120].find((enough) => end - (points[0]?.time ?? 0) <= enough) ?? 300;
    const shown = points.filter((point) => point.time >= end - seconds);

    let floor = shown.map(() => 0);
    const bands = series.map(({ value, stacked, unplotted }) => {
      const from = floor;
      const to = shown.map((point, i) => (unplotted ? 0 : value(point) + (stacked ? from[i] : 0)));
      if (stacked) floor = to;
      return { from, to };
    });
    const top = roundUp(Math.max(least, ...bands.flatMap((band) => band.to)));
    const x = (point) => right - ((end - point.time) / seconds) * (right - MARGIN.left);
    const y = (value) => bottom - (value / top) * (bottom - MARGIN.top);
    const path = (values) => values.map((value, i) => `${x(shown[i]).toFixed(1)},${y(value).toFixed(1)}`);

    const shapes = [0, top / 2, top].flatMap((value) => [
      shape('line', { class: 'grid', x1: MARGIN.left, x2: right, y1: y(value), y2: y(value) }),
      shape('text', { x: MARGIN.left - 5, y: y(value) + 3, 'text-anchor': 'end' }, format(value)),
    ]);
    shapes.push(
      shape('text', { x: MARGIN.left, y: HEIGHT - 2 }, `${span(seconds)} ago`),
      shape('text', { x: right, y: HEIGHT - 2, 'text-anchor': 'end' }, 'now'));
    series.forEach(({ stacked, unplotted }, i) => {
      const { from, to } = bands[i];
      const outline = stacked ? [...path(to), ...path(from).reverse()] : path(to);
      if (!unplotted) shapes.push(shape(stacked ? 'polygon' : 'polyline', { class: `series-${i}`, points: outline.join(' ') }));
    });

    let read = shown.at(-1);
    if (read && this.#pointerX !== null) {
      const distance = (point) => Math.abs(x(point) - this.#pointerX);
      read = shown.reduce((nearest, point) => (distance(point) < distance(nearest) ? point : nearest));
      shapes.push(shape('line', { class: 'cursor', x1: x(read), x2: x(read), y1: MARGIN.top, y2: bottom }));
    }
    this.#svg.replaceChildren(...shapes);
    this.#legend.replaceChildren(...series.map(({ name, value, unplotted }, i) =>
      element('span', '', unplotted ? '' : element('i', `series-${i}`), `${name} ${read ? format(value(read)) : '–'}`)));
  }
}
