// Small helpers for every part of the page. Strings only ever become text nodes, never markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function link(text, onClick) {
  const button = element('button', 'link', text);
  button.type = 'button';
  button.addEventListener('click', onClick);
  return button;
}

/** Fetches JSON. A refusal is thrown with the inspector's own words. */
export async function ask(path, parameters = {}) {
  let response;
  try {
    response = await fetch(`api/${path}?${new URLSearchParams(parameters)}`, { signal: AbortSignal.timeout(6000) });
  } catch {
    throw new Error('The inspector does not answer.');
  }
  if (!response.ok) throw new Error((await response.text()).trim());
  return response.json();
}

/**
 * Sets a select's [value, text] pairs. What is chosen stays, and if it is no longer among them its
 * text gets the suffix.
 */
export function setOptions(select, pairs, suffix = '') {
  const chosen = select.selectedOptions[0];
  const all = chosen?.value && !pairs.some(([value]) => value === chosen.value)
    ? [...pairs, [chosen.value, chosen.textContent + (chosen.textContent.endsWith(suffix) ? '' : suffix)]]
    : pairs;
  // Rebuilding it would close an open list.
  if (JSON.stringify(all) === JSON.stringify([...select.options].map(({ value, textContent }) => [value, textContent]))) return;
  select.replaceChildren(...all.map(([value, text]) => new Option(text, value, false, value === chosen?.value)));
}

export function count(value) {
  const digits = value >= 100 ? 0 : value >= 10 ? 1 : value >= 0.1 ? 2 : 3;
  return value.toLocaleString('en', { maximumFractionDigits: digits });
}

export function bytes(value) {
  const [size, unit] = [[1e9, 'GB'], [1e6, 'MB'], [1e3, 'kB']].find(([least]) => value >= least) ?? [1, 'B'];
  return `${count(value / size)} ${unit}`;
}

export const millis = (value) => (value > 0 && value < 1 ? `${count(value * 1000)} µs` : `${count(value)} ms`);

export const percent = (share) => `${count(share * 100)}%`;

/** A server time, as in 1:05 or 2:01:05.250. */
export function clock(seconds, decimals = 0) {
  const ms = Math.round(seconds * 1000);
  const [h, m, s] = [ms / 3600000, (ms / 60000) % 60, (ms / 1000) % 60].map(Math.floor);
  const padded = (value, digits = 2) => String(value).padStart(digits, '0');
  const fraction = decimals ? `.${padded(ms % 1000, 3).slice(0, decimals)}` : '';
  return `${h ? `${h}:${padded(m)}` : m}:${padded(s)}${fraction}`;
}

export function span(seconds) {
  if (seconds < 120) return `${Math.round(seconds)} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${count(seconds / 3600)} h`;
}
