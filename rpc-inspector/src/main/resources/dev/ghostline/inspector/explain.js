// The panel that shows an actor's owners, and why it is or is not relevant to a player. Only the
// game thread can tell, so its answers are of the present even on a paused page, and say their time.

import { ask, byId, clock, element, setOptions } from './view.js';

const TYPING_MS = 250;

const search = byId('search');
const actor = byId('actor');
const player = byId('player');
const panel = byId('answer');

/** The run whose ids the lists hold. */
let run;
let client = false;
let searches = 0;
let typing;

/** The question that the panel is about, with its `answer` or `error` once there is one. */
let asked = {};

const note = (...parts) => element('p', 'note', ...parts);
const name = (text) => element('bdi', '', text);

/** The matching actors as options, the best first. That walks the world, so it waits to be asked. */
async function findActors() {
  const number = ++searches;
  let heading;
  let found = [];
  try {
    const { actors, more, gone } = await ask('actors', { run, text: search.value });
    found = actors.map((each) => [each.id, each.via ? `${each.name}: ${each.via}` : each.name]);
    if (gone) found.unshift([gone.id, `${gone.name} (gone)`]);
    heading = found.length === 0 ? 'No match' : more ? `The first ${found.length}` : `${found.length} found`;
  } catch (error) {
    heading = error.message;
  }
  if (number !== searches) return undefined;
  return [['', heading], ...found];
}

function ownership({ owningPlayer, verdict }) {
  if (client ? owningPlayer : verdict?.owned) {
    return note(`This ${client ? 'client' : 'player'} owns it, so may make its @Server calls, and gets its @Client calls.`);
  }
  if (owningPlayer) {
    return note('It belongs to ', name(owningPlayer), ', who gets its @Client calls. Others’ @Server calls are dropped, unless they need no ownership.');
  }
  return note(client
    ? 'This client does not own it, so its @Server calls are dropped, unless they need no ownership.'
    : 'No player owns it. Its @Client calls run on the server, and players’ @Server calls are dropped, unless they need no ownership.');
}

function relevancy({ actor: { verdict }, playerId }) {
  if (verdict) {
    const word = element('b', verdict.relevant ? 'good' : 'bad', verdict.relevant ? 'Relevant.' : 'Not relevant.');
    return element('p', '', word, ` ${verdict.reason}`);
  }
  return playerId ? element('p', '', 'That player has left, so nothing is relevant to them.') : note('Choose a player to see whether it is relevant to them.');
}

function whereItWent({ id, name: known, fate }) {
  if (fate) return element('p', '', `${known}${fate.componentOf ? `, a component of ${fate.componentOf},` : ''} ${fate.what} at ${clock(fate.time, 3)}.`);
  return element('p', '', `Nothing here has the id ${id}. ${client ? 'It has not arrived' : 'It never existed'}, or it left before the inspector’s records begin.`);
}

function describe(answer) {
  const about = element('p', 'about', name(answer.name ?? `#${answer.id}`),
    ...(answer.player ? [' and ', name(answer.player)] : []), `, at ${clock(answer.time)}`);
  if (!answer.actor) return [about, whereItWent(answer)];
  const { chain, dormant } = answer.actor;
  return [
    about,
    chain[0].id !== answer.id && note('It is a component, so what holds for its actor holds for it:'),
    element('ol', 'chain', ...chain.map((link) => element('li', '', name(link.name)))),
    !client && relevancy(answer),
    ownership(answer.actor),
    dormant && note('It is dormant, so changes wait for flushDormancy().'),
  ].filter(Boolean);
}

function showAnswer() {
  const { id, answer, error } = asked;
  panel.replaceChildren(...(answer ? describe(answer) : [note(id ? error ?? 'Asking…' : 'Choose an actor.')]));
}

async function answer(question) {
  question.waiting = true;
  const outcome = await ask('explain', { run, id: question.id, player: question.playerId })
    .then((given) => ({ answer: given }), (error) => ({ answer: undefined, error: error.message }));
  // It goes with its own question, which the panel may no longer be about.
  Object.assign(question, outcome, { waiting: false });
  showAnswer();
}

/** Takes up what the lists now say. The last answer goes at once, as it is about something else. */
function askAnew() {
  asked = { id: actor.value, playerId: player.value };
  showAnswer();
  if (asked.id) answer(asked);
}

/** Looking for what is gone walks the world, so that is not done again each second. */
export function refreshAnswer() {
  if (asked.id && !asked.waiting && (!asked.answer || asked.answer.actor)) answer(asked);
}

function choose(select, value, text) {
  if (![...select.options].some((option) => option.value === value)) select.add(new Option(text, value));
  select.value = value;
}

function clearActor(heading) {
  searches++;
  clearTimeout(typing);
  actor.value = '';
  setOptions(actor, [['', heading]]);
}

async function listActors() {
  const pairs = await findActors();
  if (pairs) setOptions(actor, pairs);
}

/** `players` are [id, name] pairs. What was chosen in another run is let go. */
export function followView(view, players) {
  if (view.run !== run) {
    ({ run, client } = view);
    player.value = '';
    clearActor('Searching…');
    askAnew();
    listActors();
  }
  setOptions(player, [['', 'none'], ...players], ' (left)');
}

/** Asks about a drop's target and player by their ids, whether or not they are still here. */
export function explainDrop({ targetId, target, playerId, player: playerName }) {
  search.value = target;
  clearActor('From a drop');
  choose(actor, targetId, target);
  choose(player, playerId, `${playerName} (left)`);
  askAnew();
  panel.scrollIntoView({ block: 'nearest' });
}

search.addEventListener('input', () => {
  clearActor('Searching…');
  askAnew();
  typing = setTimeout(async () => {
    await listActors();
    if (actor.value || actor.length < 2) return;
    actor.selectedIndex = 1;
    askAnew();
  }, TYPING_MS);
});
actor.addEventListener('focus', listActors);
actor.addEventListener('change', askAnew);
player.addEventListener('change', askAnew);
