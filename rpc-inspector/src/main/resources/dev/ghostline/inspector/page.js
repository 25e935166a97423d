// Asks for the inspector's state each second, and turns its totals into what the page shows.

import { Chart } from './chart.js';
import { explain, refreshAnswer, setPlayers } from './explain.js';
import { makeTables } from './tables.js';
import { ask, byId, bytes, count, millis, percent, setOptions, span } from './view.js';

const RATE_SECONDS = 10;
const STUCK_SECONDS = 3;
const FIGURES = ['callsSent', 'callsReceived', 'callBytesSent', 'callBytesReceived', 'stateBytesSent', 'handlerTime'];

const scope = byId('scope');
const period = byId('window');
const pause = byId('pause');
const tables = makeTables({ explain, narrow });
let charts;
let state;

/** The last answers about the one player who is chosen, the oldest first. */
let ofPlayer = [];

function makeCharts(client) {
  const field = (name, key) => ({ name, value: (point) => point[key] });
  const spread = (key) => (client ? [field('now', `mean${key}`)] : [field('mean', `mean${key}`), field('worst', `worst${key}`)]);
  const phases = client ? ['RECEIVE', 'ACTORS', 'SEND'] : ['RECEIVE', 'ACTORS', 'RELEVANCY', 'POLL', 'SEND'];
  return [
    new Chart(byId('bandwidth'), {
      series: [field('out', 'bytesSent'), field('in', 'bytesReceived')],
      format: (value) => `${bytes(value)}/s`,
      least: 1000,
    }),
    new Chart(byId('rtt'), { series: spread('Rtt'), format: millis, least: 10 }),
    new Chart(byId('loss'), { series: spread('Loss'), format: percent, least: 0.02 }),
    new Chart(byId('tick'), {
      series: [
        ...phases.map((phase) => ({ name: phase.toLowerCase(), value: (point) => point.phases[phase], stacked: true })),
        { ...field('slowest', 'slowestTick'), unplotted: true },
      ],
      format: millis,
      least: 0.1,
    }),
  ];
}

const allDrops = (traffic) => Object.values(traffic?.drops ?? {}).reduce((sum, each) => sum + each, 0);

function difference(now, before, seconds) {
  const row = { dropped: (allDrops(now) - allDrops(before)) / seconds };
  FIGURES.forEach((figure) => { row[figure] = (now[figure] - (before?.[figure] ?? 0)) / seconds; });
  return row;
}

/** Both arguments have a time and a breakdown of traffic. */
function showCosts(now, before) {
  const total = period.value === 'total';
  const seconds = total ? 1 : now.time - before.time || 1;
  for (const kind of ['methods', 'properties', 'classes']) {
    const rows = Object.entries(now.traffic[kind])
      .map(([name, traffic]) => ({ name, ...difference(traffic, total ? null : before.traffic[kind][name], seconds) }));
    tables[kind].show(rows.filter((row) => row.dropped > 0 || FIGURES.some((figure) => row[figure] > 0)));
  }
}

/** Says what the tables leave out of the bytes on the wire. */
function shares({ now, before }) {
  const sum = (snapshot, figure) => Object.values(snapshot.traffic.classes).reduce((total, each) => total + each[figure], 0);
  const wire = now.stats.bytesSent - before.stats.bytesSent;
  if (wire === 0) return '';
  const [ofState, ofCalls] = ['stateBytesSent', 'callBytesSent'].map((figure) => (sum(now, figure) - sum(before, figure)) / wire);
  const whole = (share) => `${Math.round(100 * Math.min(1, Math.max(0, share)))}%`;
  return `Out: about ${whole(ofState)} state, ${whole(ofCalls)} arguments, ${whole(1 - ofState - ofCalls)} headers, acknowledgements and resends`;
}

async function refreshCosts() {
  if (!state) return;
  const id = scope.value;
  let note = '';
  if (!id) {
    showCosts(state.now, state.before);
    if (period.value === 'rate' && !state.client) note = shares(state);
  } else {
    try {
      const now = await ask('player', { id });
      if (id !== scope.value) return;
      ofPlayer = [...ofPlayer.filter((past) => past.id === id && now.time - past.time <= RATE_SECONDS), { id, ...now }];
      showCosts(now, ofPlayer[0]);
      if (period.value === 'rate' && now.time - ofPlayer[0].time < RATE_SECONDS / 2) note = 'Measuring…';
    } catch (error) {
      note = error.message;
    }
  }
  byId('scope-note').textContent = note;
}

function narrow(playerId) {
  scope.value = String(playerId);
  scope.scrollIntoView({ block: 'center' });
  refreshCosts();
}

function connectionRows({ now, before }) {
  const seconds = now.time - before.time || 1;
  const earlier = new Map(before.connections.map((connection) => [connection.id, connection]));
  return now.connections.map(({ id, name, address, stats, traffic }) => {
    const past = earlier.get(id);
    // A player who rejoined has a new connection, whose totals start again.
    const rate = (key) => (stats[key] - (past && past.stats[key] <= stats[key] ? past.stats[key] : 0)) / seconds;
    return {
      id, name, address, ...stats, ...difference(traffic, past?.traffic, seconds),
      bytesSent: rate('bytesSent'), bytesReceived: rate('bytesReceived'), dropped: allDrops(traffic),
    };
  });
}

function setStatus(text) {
  byId('status').textContent = text;
  byId('status').classList.toggle('live', text === 'Live');
}

function show() {
  const { client, closed, age, now, before, points, causes } = state;
  const side = client ? 'client' : 'server';
  document.body.classList.toggle('client', client);
  const rate = (now.ticks.count - before.ticks.count) / (now.time - before.time || 1);
  const players = `${now.connections.length} player${now.connections.length === 1 ? '' : 's'}`;
  byId('summary').textContent = [
    client ? 'Client' : `Server with ${players}`,
    `${count(rate)} ticks/s`,
    `server time ${span(now.time)}`,
    `${count(now.stats.datagramsRejected)} datagrams rejected`,
  ].join(' · ');
  if (closed) setStatus(`The ${side} has closed`);
  else if (client && now.connections.length === 0) setStatus('Not connected yet');
  else setStatus(age > STUCK_SECONDS ? `No tick has ended for ${span(age)}` : 'Live');

  charts ??= makeCharts(client);
  charts.forEach((chart) => chart.show(points));
  const aged = (event) => ({ ...event, age: now.time - event.time + age });
  tables.drops.show(now.drops.map((drop) => ({ ...aged(drop), explanation: causes[drop.cause] })));
  tables.disconnects.show(now.disconnects.map((end) => ({ ...aged(end), ...end.reason })));
  tables.connections.show(connectionRows(state));
  const choices = client ? [] : now.connections.map(({ id, name }) => [String(id), name]);
  setOptions(scope, [['', 'all players'], ...choices]);
  setPlayers(choices);
}

async function poll() {
  if (pause.ariaPressed !== 'true' && !document.hidden) {
    try {
      const fresh = await ask('state');
      if (pause.ariaPressed !== 'true') {
        state = fresh;
        show();
        await Promise.all([refreshCosts(), refreshAnswer()]);
      }
    } catch (error) {
      setStatus(error.message);
    }
  }
  setTimeout(poll, 1000);
}

scope.addEventListener('change', refreshCosts);
period.addEventListener('change', refreshCosts);
pause.addEventListener('click', () => {
  const paused = pause.ariaPressed !== 'true';
  pause.ariaPressed = String(paused);
  pause.textContent = paused ? 'Resume' : 'Pause';
  setStatus(paused ? 'Paused' : 'Resuming');
});
poll();
