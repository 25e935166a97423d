// The panel that shows an actor's owners, and why it is or is not relevant to a player.

import { ask, byId, element, setOptions } from './view.js';

const search = byId('search');
const actor = byId('actor');
const player = byId('player');
const answer = byId('answer');
let searches = 0;
let questions = 0;
let typing;

const note = (text) => element('p', 'note', text);

/** Lists the matching actors. That walks the whole world, so it happens only when asked for. */
async function findActors() {
  const number = ++searches;
  try {
    const { actors, more } = await ask('actors', { text: search.value });
    if (number !== searches) return [];
    const heading = actors.length === 0 ? 'No match' : more ? `The first ${actors.length}` : `${actors.length} found`;
    setOptions(actor, [['', heading], ...actors.map(({ id, name }) => [id, name])]);
    return actors;
  } catch (error) {
    answer.replaceChildren(note(error.message));
    return [];
  }
}

function describe({ chain, owningPlayer, dormant, verdict }) {
  const onClient = document.body.classList.contains('client');
  const parts = [element('ol', 'chain', ...chain.map(({ name }) => element('li', '', element('bdi', '', name))))];
  if (verdict) {
    const word = element('b', verdict.relevant ? 'good' : 'bad', verdict.relevant ? 'Relevant.' : 'Not relevant.');
    parts.push(element('p', '', word, ` ${verdict.reason}`));
  }
  if (onClient ? owningPlayer : verdict?.owned) {
    parts.push(note(`This ${onClient ? 'client' : 'player'} owns it, so may make its @Server calls, and gets its @Client calls.`));
  } else if (owningPlayer) {
    parts.push(element('p', 'note', 'It belongs to ', element('bdi', '', owningPlayer),
      ', who gets its @Client calls. Others’ @Server calls are dropped, unless they need no ownership.'));
  } else {
    parts.push(note(onClient
      ? 'This client does not own it, so its @Server calls are dropped, unless they need no ownership.'
      : 'No player owns it. Its @Client calls run on the server, and players’ @Server calls are dropped, unless they need no ownership.'));
  }
  if (dormant) parts.push(note('It is dormant, so changes wait for flushDormancy().'));
  return parts;
}

export async function refreshAnswer() {
  const number = ++questions;
  let parts = [note('Choose an actor.')];
  if (actor.value) {
    parts = await ask('actor', { id: actor.value, player: player.value }).then(describe, (error) => [note(error.message)]);
  }
  if (number === questions) answer.replaceChildren(...parts);
}

export function setPlayers(pairs) {
  setOptions(player, pairs);
}

/** Shows the actor of a drop, as in `Weapon#12`, for the player of that name. */
export async function explain(name, playerName) {
  const option = [...player.options].find((each) => each.textContent === playerName);
  if (option) player.value = option.value;
  search.value = name;
  actor.value = '';
  // One that was found without having the name has a component of that name.
  const match = (await findActors()).find((each) => each.id === name.split('#')[1] || !each.name.includes(name));
  if (match) {
    actor.value = match.id;
    await refreshAnswer();
  } else {
    setOptions(actor, [['', 'It is gone']]);
  }
}

search.addEventListener('input', () => {
  clearTimeout(typing);
  typing = setTimeout(async () => {
    const [first] = await findActors();
    actor.value = first?.id ?? '';
    await refreshAnswer();
  }, 250);
});
actor.addEventListener('focus', findActors);
actor.addEventListener('change', refreshAnswer);
player.addEventListener('change', refreshAnswer);
findActors();
