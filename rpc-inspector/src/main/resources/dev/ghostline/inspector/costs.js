// The tables of traffic by name. They show the set of a view's figures that is about the chosen
// player and period, under a caption made from that set, or else no figures and the reason.

import { byId, clock, element, span } from './view.js';

const KINDS = ['methods', 'properties', 'classes'];

/** Says what the tables leave out of the bytes on the wire. */
function shares({ classes, wireBytesSent }) {
  if (!wireBytesSent) return '';
  const share = (figure) => classes.reduce((sum, row) => sum + row[figure], 0) / wireBytesSent;
  const [ofState, ofCalls] = [share('stateBytesSent'), share('callBytesSent')];
  const whole = (part) => `${Math.round(100 * Math.min(1, Math.max(0, part)))}%`;
  return `Out: about ${whole(ofState)} state, ${whole(ofCalls)} arguments, ${whole(1 - ofState - ofCalls)} headers, acknowledgements and resends`;
}

function caption({ playerName, period, from, to }, client) {
  const whose = playerName || (client ? 'This client' : 'All players');
  const unit = period === 'RATE' ? 'per second' : 'in total';
  return [element('bdi', '', whose), `, ${unit} over the ${span(to - from)} up to ${clock(to)}.`];
}

/** `playerId` is empty for all players, and `reachable` tells whether more can be asked for. */
export function showCosts(tables, view, playerId, period, reachable) {
  const costs = view.costs.find((each) => each.playerId === playerId && each.period === period);
  let lack = 'Measuring…';
  if (!costs && !view.connections.some(({ id }) => id === playerId)) lack = 'No figures: that player has left.';
  else if (!costs) lack = reachable ? 'Asking…' : 'No figures: the inspector does not answer.';

  const figures = costs?.tables;
  KINDS.forEach((kind) => (figures ? tables[kind].show(figures[kind]) : tables[kind].show([], lack)));
  byId('costs-caption').replaceChildren(...(figures ? caption(costs, view.client) : []));
  byId('scope-note').textContent = figures && !view.client ? shares(figures) : '';
}
