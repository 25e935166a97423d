// The columns of each of the page's tables.

import { Table } from './table.js';
import { bytes, clock, count, element, millis, percent } from './view.js';

export const PHASES = ['RECEIVE', 'ACTORS', 'RELEVANCY', 'POLL', 'SEND'];
export const SERVER_PHASES = ['RELEVANCY', 'POLL'];

/** A call that took less than this is not why its tick was slow, and naming it would mislead. */
const LEAST_SHARE_OF_A_TICK = 0.1;

const number = (title, field, format, more) => ({ title, value: (row) => row[field], format, ...more });
const text = (title, field, more) => ({ title, value: (row) => row[field], className: 'text', ...more });
const aside = (words) => element('i', 'note', words);
const when = { title: 'When', className: 'when', value: (row) => row.time, format: String, show: (row) => row.when };
const dropped = (title) => number(title, 'dropped', count, { alarming: (row) => row.dropped });
const methodName = (name) => (name === '?' ? aside('on an unknown actor') : name);
const byBytes = { key: (row) => row.name, size: (row) => row.callBytesSent + row.callBytesReceived + row.stateBytesSent, bars: true };

const phase = (name) => ({
  title: name[0] + name.slice(1).toLowerCase(),
  value: (row) => row.phasesMs[name],
  format: millis,
  className: SERVER_PHASES.includes(name) ? 'server-only' : '',
  show: ({ phasesMs }) => element(phasesMs[name] === Math.max(...Object.values(phasesMs)) ? 'mark' : 'span', '', millis(phasesMs[name])),
});

function noteOnTick({ call, ms, startUp }) {
  const words = call?.ms >= LEAST_SHARE_OF_A_TICK * ms ? [`${millis(call.ms)} in ${call.method} from `, element('bdi', '', call.caller)] : [];
  const cell = element('span', '', ...words, ...(startUp ? [' ', aside('at start-up')] : []));
  if (words.length > 0) cell.title = `On ${call.target}`;
  return cell;
}

function cause({ cause: name, explanation, target, fate, time }) {
  // What became of the target after the drop is not its cause.
  const words = name === 'NO_ACTOR' && fate?.time <= time ? `${target} ${fate.what} at ${clock(fate.time)}` : explanation;
  return element('span', '', element('b', 'bad', name), ` ${words}`);
}

/** `explain(drop)` and `narrow(connection)` are what a click on an actor or a player does. */
export function makeTables({ explain, narrow }) {
  return {
    slowTicks: new Table('slow-ticks', [
      { ...when, title: 'Server time', show: (row) => clock(row.time, 3) },
      { ...when, title: 'Clock', show: (row) => new Date(row.epochMs).toLocaleTimeString('en-GB') },
      number('Took', 'ms', millis),
      ...PHASES.map(phase),
      { title: 'Note', className: 'text', value: (row) => noteOnTick(row).textContent, show: noteOnTick },
    ], { key: (row) => row.time, size: (row) => row.ms, empty: 'No tick has ended yet.' }),

    methods: new Table('methods', [
      text('Method', 'name', { className: 'text share', show: (row) => methodName(row.name) }),
      number('Sent', 'callsSent', count),
      number('Bytes out', 'callBytesSent', bytes),
      number('Received', 'callsReceived', count),
      number('Bytes in', 'callBytesReceived', bytes),
      number('Handler', 'handlerMs', millis),
      dropped('Dropped'),
    ], { ...byBytes, empty: 'No calls.' }),

    properties: new Table('properties', [
      text('Property', 'name', { className: 'text share' }),
      number('Bytes out', 'stateBytesSent', bytes),
    ], { ...byBytes, empty: 'No state was sent.' }),

    classes: new Table('classes', [
      text('Class', 'name', { className: 'text share' }),
      number('State', 'stateBytesSent', bytes, { className: 'server-only' }),
      number('Calls out', 'callBytesSent', bytes),
      number('Calls in', 'callBytesReceived', bytes),
    ], { ...byBytes, empty: 'No traffic.' }),

    drops: new Table('drops', [
      when,
      text('Method', 'method', { show: (row) => methodName(row.method) }),
      // Not wrapped, since half an id reads as another one.
      text('Last on', 'target', { className: '', opens: (row) => row.targetId, open: explain }),
      text('Player', 'player', { className: 'text server-only' }),
      text('Cause', 'cause', { className: 'prose', show: cause }),
      number('Count', 'count', count),
    ], { key: (row) => row.key, empty: 'No call was dropped here. A call that the other side dropped shows in its own inspector.' }),

    disconnects: new Table('disconnects', [
      when,
      text('Player', 'player', { className: 'text server-only', show: (row) => row.player || aside('not admitted') }),
      text('Address', 'address', { className: 'text address' }),
      text('Cause', 'kind', { className: '', show: (row) => element('b', 'bad', row.kind) }),
      text('Message', 'message'),
    ], { key: (row) => row.key, empty: 'None.' }),

    connections: new Table('connections', [
      text('Peer', 'name', { opens: (row) => row.id, open: narrow }),
      text('Address', 'address', { className: 'text address', show: (row) => row.address || aside('away') }),
      number('Round trip', 'roundTrip', millis),
      number('Jitter', 'jitter', millis),
      number('Loss', 'loss', percent),
      number('Backlog', 'backlogBytes', bytes),
      number('Out/s', 'bytesSent', bytes),
      number('Allowed/s', 'bytesPerSecond', bytes),
      number('In/s', 'bytesReceived', bytes),
      number('Calls out/s', 'callsSent', count),
      number('Calls in/s', 'callsReceived', count),
      dropped('Drops so far'),
      text('Build', 'build', { className: 'text server-only' }),
    ], { key: (row) => row.id, empty: 'Nobody is connected.' }),
  };
}
