// A chart over time, in SVG. Its legend shows the newest second, or the one that the pointer or the
// arrow keys have chosen, with its time.

import { clock, element, span } from './view.js';

const HEIGHT = 130;
const MARGIN = { left: 58, right: 6, top: 10, bottom: 16 };

/** The axis always has room for the latest points, and for this share of all of them. */
const RECENT_SECONDS = 30;
const SHARE_THAT_FITS = 0.95;

/** A bar may be one pixel wide, so the pointer takes the tallest that is this near. */
const REACH_PX = 3;

const KEY_STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowDown: -1, ArrowUp: 1, PageDown: -10, PageUp: 10, Home: -Infinity, End: Infinity };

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

/** Neither the start-up nor one old spike may flatten the rest. What is taller gets a mark. */
function axisTop(columns, least) {
  const settled = columns.filter(({ point }) => !point.startUp);
  const counted = settled.length > 0 ? settled : columns;
  const end = columns.at(-1)?.point.time;
  const recent = counted.filter(({ point }) => point.time >= end - RECENT_SECONDS).map(({ height }) => height);
  const usual = counted.map(({ height }) => height).sort((a, b) => a - b)[Math.floor(SHARE_THAT_FITS * (counted.length - 1))];
  return roundUp(Math.max(least, usual ?? 0, ...recent));
}

export class Chart {
  #svg = shape('svg', { role: 'slider', tabindex: 0, 'aria-valuemin': 0 });
  #cursor = shape('line', { class: 'cursor', y1: MARGIN.top, y2: HEIGHT - MARGIN.bottom });
  #heading = element('p', 'reading');
  #legend = element('div', 'legend');
  #options;
  #series = [];
  #points = [];

  /** Each point that is drawn, with its `x`, the `tops` of its series and its whole `height`. */
  #columns = [];

  #pointerX = null;

  /** The time that the keys have chosen. It stays with its point while the chart moves on. */
  #keyedTime = null;

  /**
   * `series(client)` gives names with functions of a point. They are lines, unless `form` stacks them
   * as 'areas' or 'bars'. The axis goes to `least` at least, and `heading(point)` may replace the time.
   */
  constructor(section, options) {
    this.#options = options;
    this.#svg.ariaLabel = `${section.textContent} over time`;
    section.append(this.#svg, this.#heading, this.#legend);
    this.#svg.addEventListener('pointermove', (event) => this.#choose(event.clientX - this.#svg.getBoundingClientRect().x, null));
    this.#svg.addEventListener('pointerleave', () => this.#choose(null, this.#keyedTime));
    this.#svg.addEventListener('blur', () => this.#choose(this.#pointerX, null));
    this.#svg.addEventListener('keydown', (event) => this.#onKey(event));
    new ResizeObserver(() => this.#draw()).observe(this.#svg);
  }

  show(points, client) {
    this.#points = points;
    this.#series = this.#options.series(client);
    this.#draw();
  }

  #choose(pointerX, keyedTime) {
    this.#pointerX = pointerX;
    this.#keyedTime = keyedTime;
    this.#read();
  }

  #onKey(event) {
    const columns = this.#columns;
    if (!(event.key in KEY_STEPS) || event.altKey || event.ctrlKey || event.metaKey || columns.length === 0) return;
    event.preventDefault();
    const index = Math.max(0, columns.indexOf(this.#chosen() ?? columns.at(-1)) + KEY_STEPS[event.key]);
    this.#choose(null, columns[index]?.point.time ?? null);
  }

  #chosen() {
    const columns = this.#columns;
    if (this.#keyedTime !== null) return columns.find(({ point }) => point.time >= this.#keyedTime);
    if (this.#pointerX === null) return undefined;
    const distance = ({ x }) => Math.abs(x - this.#pointerX);
    const near = this.#options.form === 'bars' ? columns.filter((column) => distance(column) <= REACH_PX) : [];
    return near.sort((a, b) => b.height - a.height)[0] ?? columns.toSorted((a, b) => distance(a) - distance(b))[0];
  }

  #draw() {
    const { form, format, least } = this.#options;
    const right = this.#svg.clientWidth - MARGIN.right;
    const bottom = HEIGHT - MARGIN.bottom;
    const end = this.#points.at(-1)?.time ?? 0;
    const covered = end - (this.#points[0]?.time ?? 0);
    const seconds = [30, 60, 120].find((enough) => covered <= enough) ?? Math.max(300, covered);
    const pxPerSecond = (right - MARGIN.left) / seconds;

    const columns = this.#points.map((point) => {
      let sum = 0;
      const tops = this.#series.map(({ value }) => (form ? (sum += value(point)) : value(point)));
      return { point, tops, height: Math.max(...tops), x: right - (end - point.time) * pxPerSecond };
    });
    const top = axisTop(columns, least);
    const y = (value) => (bottom - Math.min(1, value / top) * (bottom - MARGIN.top)).toFixed(1);
    const outline = (i) => columns.map(({ x, tops }) => `${x.toFixed(1)},${y(tops[i] ?? 0)}`);
    const barPx = Math.max(1.5, 0.7 * pxPerSecond);
    const bar = ({ x, tops }, i) => `M${(x - barPx / 2).toFixed(1)},${y(tops[i - 1] ?? 0)}V${y(tops[i])}h${barPx.toFixed(1)}V${y(tops[i - 1] ?? 0)}z`;
    const plot = (i) => {
      if (form === 'bars') return ['path', { d: columns.map((column) => bar(column, i)).join('') }];
      if (form === 'areas') return ['polygon', { points: [...outline(i), ...outline(i - 1).reverse()].join(' ') }];
      return ['polyline', { points: outline(i).join(' ') }];
    };

    this.#columns = columns;
    this.#svg.replaceChildren(
      ...[0, top / 2, top].flatMap((value) => [
        shape('line', { class: 'grid', x1: MARGIN.left, x2: right, y1: y(value), y2: y(value) }),
        shape('text', { class: 'scale', x: MARGIN.left - 7, y: y(value), dy: 3, 'text-anchor': 'end' }, format(value)),
      ]),
      shape('text', { x: MARGIN.left, y: HEIGHT - 2 }, `${span(seconds)} earlier`),
      shape('text', { x: right, y: HEIGHT - 2, 'text-anchor': 'end' }, clock(end)),
      ...this.#series.map((_, i) => {
        const [tag, geometry] = plot(i);
        return shape(tag, { class: `series-${i}`, ...geometry });
      }),
      ...columns.filter(({ height }) => height > top * 1.002).map(({ x }) => shape('path', { class: 'over', d: `M${x - 3},${MARGIN.top - 2}h6l-3,-6z` })),
      this.#cursor);
    this.#read();
  }

  #read() {
    const { format, heading } = this.#options;
    const chosen = this.#chosen();
    const column = chosen ?? this.#columns.at(-1);
    const point = column?.point;
    const values = this.#series.map(({ name, value }) => `${name} ${point ? format(value(point)) : '–'}`);
    const when = point ? `${heading?.(point) ?? `At ${clock(point.time)}`}${point.startUp ? ', during start-up' : ''}` : 'Measuring…';

    this.#cursor.style.display = chosen ? '' : 'none';
    if (chosen) ['x1', 'x2'].forEach((end) => this.#cursor.setAttribute(end, chosen.x));
    this.#heading.textContent = when;
    this.#legend.replaceChildren(...values.map((text, i) => element('span', '', element('i', `series-${i}`), text)));
    this.#svg.ariaValueMax = Math.max(0, this.#columns.length - 1);
    this.#svg.ariaValueNow = Math.max(0, this.#columns.indexOf(column));
    this.#svg.ariaValueText = `${when}: ${values.join(', ')}`;
  }
}
