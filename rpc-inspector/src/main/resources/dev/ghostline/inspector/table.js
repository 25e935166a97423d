// A sortable table that is updated in place, so that neither the focus nor a click is lost.

import { byId, element, link } from './view.js';

/**
 * A column has a title and a `value` of a row. With a `format` it is a number, with `show` it makes
 * its own content, and in a row that it `opens` its value is a link to `open(row)`. Of the options,
 * `key` tells which row is which, `size` sorts them, `bars` draws that size behind the first column,
 * and `empty` stands in for no rows.
 */
export class Table {
  #table;
  #columns;
  #options;
  #sortedBy;
  #rows = [];
  #empty;

  /** By key, in the order shown: the `tr`, and the row that it now shows. */
  #lines = new Map();

  constructor(id, columns, options) {
    this.#table = byId(id);
    this.#columns = columns;
    this.#options = options;
    this.#table.createTHead().insertRow().append(...columns.map((column) =>
      element('th', this.#classOf(column), link(column.title, () => this.#sortBy(column)))));
    this.#table.createTBody();
    // The browser leaves a link where it is if a sliver of it shows.
    this.#table.addEventListener('focusin', ({ target }) => {
      if (target.matches(':focus-visible')) target.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    });
    // So that the keyboard can scroll a table that has no links.
    Object.assign(this.#table.parentElement, {
      tabIndex: 0,
      role: 'region',
      ariaLabel: this.#table.closest('section').querySelector('h3')?.firstChild.textContent.trim() ?? id,
    });
  }

  show(rows, empty = this.#options.empty) {
    this.#rows = rows;
    this.#empty = empty;
    const { key, size, bars } = this.#options;
    const [body] = this.#table.tBodies;
    const most = bars ? Math.max(...rows.map(size)) : 0;
    const lines = new Map();
    for (const row of this.#inOrder(body)) {
      const line = this.#lines.get(key(row)) ?? { tr: element('tr', '', ...this.#columns.map((column) => element('td', this.#classOf(column)))) };
      line.row = row;
      this.#columns.forEach((column, i) => this.#fill(line.tr.cells[i], column, line));
      if (bars) line.tr.style.setProperty('--part', `${most > 0 ? (100 * size(row)) / most : 0}%`);
      lines.set(key(row), line);
    }
    this.#lines = lines;
    const trs = [...lines.values()].map((line) => line.tr);
    if (trs.length === 0) {
      trs.push(element('tr', '', Object.assign(element('td', 'empty', empty), { colSpan: this.#columns.length })));
    }
    this.#place(body, trs);
  }

  /** A row that is moved loses the focus and a press, so the others move around it. */
  #place(body, trs) {
    const held = trs.findIndex((tr) => tr.matches(':active') || tr.contains(document.activeElement));
    if (held < 0) {
      if (body.contains(document.activeElement)) this.#table.parentElement.focus({ preventScroll: true });
      body.replaceChildren(...trs);
      return;
    }
    [...body.rows].filter((tr) => tr !== trs[held]).forEach((tr) => tr.remove());
    trs[held].before(...trs.slice(0, held));
    trs[held].after(...trs.slice(held + 1));
  }

  #classOf(column) {
    return [column.format ? 'number' : '', column.className ?? ''].join(' ').trim();
  }

  #fill(cell, column, line) {
    const { row } = line;
    const value = column.value(row);
    cell.classList.toggle('bad', Boolean(column.alarming?.(row)));
    if (column.opens?.(row)) {
      if (!cell.querySelector('button')) cell.replaceChildren(link('', () => column.open(line.row)));
      if (cell.firstChild.textContent !== value) cell.firstChild.textContent = value;
    } else {
      cell.replaceChildren(column.show?.(row) ?? (column.format ? (value ? column.format(value) : '–') : value));
    }
  }

  #sortBy(column) {
    this.#sortedBy = this.#sortedBy === column ? undefined : column;
    [...this.#table.tHead.rows[0].cells].forEach((cell, i) => {
      cell.ariaSort = this.#columns[i] !== this.#sortedBy ? null : column.format ? 'descending' : 'ascending';
    });
    this.show(this.#rows, this.#empty);
  }

  /** While someone tabs through the rows or presses one, they keep their order, and new ones go last. */
  #inOrder(body) {
    const sorted = this.#sorted();
    if (!body.querySelector(':focus-visible, :active')) return sorted;
    const places = new Map([...this.#lines.keys()].map((key, i) => [key, i]));
    const place = (row) => places.get(this.#options.key(row)) ?? places.size;
    return sorted.toSorted((a, b) => place(a) - place(b));
  }

  #sorted() {
    const column = this.#sortedBy;
    const size = column ? column.format && column.value : this.#options.size;
    if (size) return this.#rows.toSorted((a, b) => (size(b) ?? 0) - (size(a) ?? 0));
    return column ? this.#rows.toSorted((a, b) => column.value(a).localeCompare(column.value(b), 'en', { numeric: true })) : this.#rows;
  }
}
