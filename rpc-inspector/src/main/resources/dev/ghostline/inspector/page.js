// Asks for a view of the game each second, and shows it. All figures come from the one view that is
// held here, and so do their labels. The controls only choose among them.

import { Chart } from './chart.js';
import { showCosts } from './costs.js';
import { explainDrop, followView, refreshAnswer } from './explain.js';
import { makeTables, PHASES, SERVER_PHASES } from './tables.js';
import { ask, byId, bytes, clock, count, millis, percent, setOptions, span } from './view.js';

const POLL_MS = 1000;
const STUCK_SECONDS = 3;
const MOST_SLOW_TICKS = 20;

const scope = byId('scope');
const period = byId('window');
const pause = byId('pause');
const tables = makeTables({ explain: explainDrop, narrow });

const field = (name, key) => ({ name, value: (point) => point[key] });
const spread = (key) => (client) => (client ? [field('to the server', `mean${key}`)] : [field('mean', `mean${key}`), field('worst', `worst${key}`)]);
const phases = (client, of) => PHASES
  .filter((phase) => !(client && SERVER_PHASES.includes(phase)))
  .map((phase) => ({ name: phase.toLowerCase(), value: (point) => of(point)?.[phase] ?? 0 }));

const charts = [
  new Chart(byId('bandwidth'), {
    series: () => [field('out', 'bytesSent'), field('in', 'bytesReceived')],
    format: (value) => `${bytes(value)}/s`,
    least: 1000,
  }),
  new Chart(byId('rtt'), { series: spread('Rtt'), format: millis, least: 10 }),
  new Chart(byId('loss'), { series: spread('Loss'), format: percent, least: 0.02 }),
  new Chart(byId('tick'), { series: (client) => phases(client, (point) => point.phases), form: 'areas', format: millis, least: 0.1 }),
  new Chart(byId('slowest'), {
    series: (client) => phases(client, (point) => point.slowest?.phasesMs),
    form: 'bars',
    heading: ({ slowest }) => slowest && `${millis(slowest.ms)} at ${clock(slowest.time, 3)}`,
    format: millis,
    least: 1,
  }),
];

let view;
let paused = false;

/** Why the latest request got no view; empty if it did. */
let failure = '';

/** Counts the requests, so that only the answer to the latest is taken. */
let requests = 0;

function status() {
  if (paused) return view ? `Paused at ${clock(view.time)}` : 'Paused';
  if (failure) return view ? `${failure} This is how it was at ${clock(view.time)}.` : failure;
  if (!view) return 'Connecting';
  if (view.closed) return `The ${view.client ? 'client' : 'server'} has closed`;
  if (view.client && view.connections.length === 0) return 'Not connected yet';
  return view.ageSeconds > STUCK_SECONDS ? `No tick has ended for ${span(view.ageSeconds)}` : 'Live';
}

function show() {
  const words = status();
  const live = words === 'Live';
  // A screen reader reads it out whenever it is set.
  if (byId('status').textContent !== words) byId('status').textContent = words;
  byId('status').classList.toggle('live', live);
  if (!view) return;

  const { client, connections, points } = view;
  document.body.classList.toggle('client', client);
  byId('summary').textContent = [
    client ? 'Client' : `Server with ${connections.length} player${connections.length === 1 ? '' : 's'}`,
    `${count(view.ticksPerSecond)} ticks/s`,
    `server time ${clock(view.time)}`,
    `${count(view.datagramsRejected)} datagrams rejected`,
  ].join(' · ');

  charts.forEach((chart) => chart.show(points, client));
  tables.slowTicks.show(points
    .filter(({ slowest }) => slowest)
    .map(({ slowest, startUp }) => ({ ...slowest, startUp }))
    .sort((a, b) => b.ms - a.ms)
    .slice(0, MOST_SLOW_TICKS));

  const players = client ? [] : connections.map(({ id, name }) => [id, name]);
  setOptions(scope, [['', 'all players'], ...players], ' (left)');
  showCosts(tables, view, scope.value, period.value.toUpperCase(), !failure);

  // "Ago" would go stale on a page that stands still.
  const dated = (event) => ({ ...event, when: live ? `${span(view.time - event.time + view.ageSeconds)} ago` : clock(event.time) });
  tables.drops.show(view.drops.map(dated));
  tables.disconnects.show(view.disconnects.map((end, key) => ({ ...dated(end), ...end.reason, key })));
  // The connection's totals make way for the rates, or for nothing while there are none.
  tables.connections.show(connections.map((each) => ({ ...each, ...each.stats, bytesSent: 0, bytesReceived: 0, ...each.rates })));
  followView(view, players);
}

/** A pause asks once more for the moment that is shown, with every player's figures. */
async function refresh() {
  const number = ++requests;
  const question = paused && view
    ? { run: view.run, moment: view.moment, players: 'each' }
    : { players: scope.value };
  let fresh;
  let error;
  try {
    fresh = await ask('view', question);
  } catch (thrown) {
    error = thrown;
  }
  if (number !== requests) return;
  failure = error?.message ?? '';
  if (fresh && view && fresh.run !== view.run) {
    // The chosen id is now another player's.
    scope.value = '';
    byId('restart').textContent = `The game restarted at ${new Date().toLocaleTimeString('en-GB')}`;
  }
  view = fresh ?? view;
  show();
}

function onPlayerChosen() {
  show();
  if (!paused) refresh();
}

function narrow({ id }) {
  scope.value = id;
  scope.scrollIntoView({ block: 'center' });
  onPlayerChosen();
}

async function poll() {
  try {
    if (!paused && !document.hidden) {
      await refresh();
      if (!paused) refreshAnswer();
    }
  } finally {
    setTimeout(poll, POLL_MS);
  }
}

scope.addEventListener('change', onPlayerChosen);
period.addEventListener('change', show);
pause.addEventListener('click', () => {
  paused = !paused;
  pause.textContent = paused ? 'Resume' : 'Pause';
  if (paused) show();
  refresh();
});

// The header stays on top, and must not cover what the keyboard scrolls to.
const header = document.querySelector('header');
new ResizeObserver(() => document.documentElement.style.setProperty('--header', `${header.offsetHeight}px`)).observe(header);
poll();
