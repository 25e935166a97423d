// The page's tables: a sortable one, and the columns of each.

import { byId, bytes, count, element, link, millis, percent, span } from './view.js';

/**
 * A column has a title and a `value` of a row. With a `format` it is a number; with `show` it makes
 * its own content. The first column of a table with a `share` has a bar of that size behind it.
 */
class Table {
  #table;
  #columns;
  #options;
  #sortedBy;
  #rows = [];
  #pressed = false;

  constructor(id, columns, options) {
    this.#table = byId(id);
    this.#columns = columns;
    this.#options = options;
    this.#table.createTHead().insertRow().append(...columns.map((column) =>
      element('th', this.#classOf(column), link(column.title, () => this.#sortBy(column)))));
    // A click is lost if its button is replaced between the press and the release.
    this.#table.createTBody().addEventListener('pointerdown', (event) => { this.#pressed = event.button === 0; });
    for (const end of ['pointerup', 'pointercancel', 'blur']) addEventListener(end, () => { this.#pressed = false; });
  }

  show(rows) {
    this.#rows = rows;
    if (this.#pressed) return;
    const { empty, share } = this.#options;
    const most = share ? Math.max(...rows.map(share)) : 0;
    const body = this.#sorted().map((row) => {
      const cells = this.#columns.map((column) => this.#cell(column, row));
      if (most > 0) {
        cells[0].classList.add('share');
        cells[0].style.setProperty('--part', `${(100 * share(row)) / most}%`);
      }
      return element('tr', '', ...cells);
    });
    if (body.length === 0) {
      body.push(element('tr', '', Object.assign(element('td', 'empty', empty), { colSpan: this.#columns.length })));
    }
    const [tbody] = this.#table.tBodies;
    const focused = tbody.contains(document.activeElement) ? document.activeElement.textContent : null;
    tbody.replaceChildren(...body);
    [...tbody.querySelectorAll('button')].find((each) => each.textContent === focused)?.focus({ preventScroll: true });
  }

  #classOf(column) {
    return [column.format ? 'number' : '', column.className ?? ''].join(' ').trim();
  }

  #cell(column, row) {
    const value = column.value(row);
    const content = column.show?.(row) ?? (column.format ? (value ? column.format(value) : '–') : value);
    const cell = element('td', this.#classOf(column), content);
    cell.classList.toggle('bad', Boolean(column.alarming && value));
    return cell;
  }

  #sortBy(column) {
    this.#sortedBy = this.#sortedBy === column ? undefined : column;
    [...this.#table.tHead.rows[0].cells].forEach((cell, i) => {
      cell.ariaSort = this.#columns[i] !== this.#sortedBy ? null : column.format ? 'descending' : 'ascending';
    });
    this.show(this.#rows);
  }

  #sorted() {
    const column = this.#sortedBy;
    const size = column ? column.format && column.value : this.#options.share;
    if (size) return this.#rows.toSorted((a, b) => size(b) - size(a));
    return column ? this.#rows.toSorted((a, b) => column.value(a).localeCompare(column.value(b))) : this.#rows;
  }
}

const number = (title, field, format, more) => ({ title, value: (row) => row[field], format, ...more });
const text = (title, field, more) => ({ title, value: (row) => row[field], ...more });
const when = { title: 'When', className: 'when', value: (row) => row.time, format: String, show: (row) => `${span(row.age)} ago` };
const methodName = (name) => (name === '?' ? element('i', 'note', 'on an unknown actor') : name);
const allBytes = (row) => row.callBytesSent + row.callBytesReceived + row.stateBytesSent;

/** `explain(actor)` and `narrow(playerId)` are what a click on an actor or a player does. */
export function makeTables({ explain, narrow }) {
  return {
    methods: new Table('methods', [
      text('Method', 'name', { show: (row) => methodName(row.name) }),
      number('Sent', 'callsSent', count),
      number('Bytes out', 'callBytesSent', bytes),
      number('Received', 'callsReceived', count),
      number('Bytes in', 'callBytesReceived', bytes),
      number('Handler', 'handlerTime', millis),
      number('Dropped', 'dropped', count, { alarming: true }),
    ], { share: allBytes, empty: 'No calls.' }),

    properties: new Table('properties', [
      text('Property', 'name'),
      number('Bytes out', 'stateBytesSent', bytes),
    ], { share: allBytes, empty: 'No state was sent.' }),

    classes: new Table('classes', [
      text('Class', 'name'),
      number('State', 'stateBytesSent', bytes, { className: 'server-only' }),
      number('Calls out', 'callBytesSent', bytes),
      number('Calls in', 'callBytesReceived', bytes),
    ], { share: allBytes, empty: 'No traffic.' }),

    drops: new Table('drops', [
      when,
      text('Method', 'method', { show: (row) => methodName(row.method) }),
      text('Last on', 'actor', { show: (row) => row.actor && link(row.actor, () => explain(row.actor, row.player)) }),
      text('Player', 'player', { className: 'text server-only' }),
      text('Cause', 'cause', {
        className: 'text',
        show: (row) => element('span', '', element('b', 'bad', row.cause), ` ${row.explanation}`),
      }),
      number('Count', 'count', count),
    ], { empty: 'No call was dropped here. A call that the other side dropped shows in its own inspector.' }),

    disconnects: new Table('disconnects', [
      when,
      text('Player', 'player', { className: 'text server-only', show: (row) => row.player || element('i', 'note', 'not admitted') }),
      text('Address', 'address'),
      text('Cause', 'kind', { show: (row) => element('b', 'bad', row.kind) }),
      text('Message', 'message', { className: 'text' }),
    ], { empty: 'None.' }),

    connections: new Table('connections', [
      text('Peer', 'name', { className: 'text', show: (row) => (row.id ? link(row.name, () => narrow(row.id)) : row.name) }),
      text('Address', 'address', { show: (row) => row.address || element('i', 'note', 'away') }),
      number('Round trip', 'roundTrip', millis),
      number('Jitter', 'jitter', millis),
      number('Loss', 'loss', percent),
      number('Backlog', 'backlogBytes', bytes),
      number('Out/s', 'bytesSent', bytes),
      number('Allowed/s', 'bytesPerSecond', bytes),
      number('In/s', 'bytesReceived', bytes),
      number('Calls out/s', 'callsSent', count),
      number('Calls in/s', 'callsReceived', count),
      number('Drops so far', 'dropped', count, { alarming: true }),
    ], { empty: 'Nobody is connected.' }),
  };
}
