// A hidden tab gets no animation frames, and in the end one timer a minute. Packets still reach it
// at once, so then they drive the ticks.
const HIDDEN_TICK_MS = 45;

const loops = new Set();

/** Ticks each loop that no frame has ticked for a while. */
export function wake() {
  loops.forEach((loop) => loop());
}

/** Calls tick(isDrawn) until it returns false. */
export function everyFrame(tick) {
  let tickedAt = performance.now();
  let releaseLock = () => {};
  const timer = setInterval(betweenFrames, HIDDEN_TICK_MS);

  function run(isDrawn) {
    tickedAt = performance.now();
    if (!tick(isDrawn)) {
      loops.delete(betweenFrames);
      clearInterval(timer);
      releaseLock();
    }
  }

  function betweenFrames() {
    // A visible page also gets no frames while it is a frame that is scrolled out of sight.
    if (performance.now() - tickedAt >= (document.hidden ? 1 : 4) * HIDDEN_TICK_MS) run(false);
  }

  function frame() {
    if (loops.has(betweenFrames)) {
      requestAnimationFrame(frame);
      run(true);
    }
  }

  loops.add(betweenFrames);
  requestAnimationFrame(frame);
  // Browsers spare a tab that holds a lock when they freeze others to save power.
  navigator.locks
    ?.request(`ghostline ${Math.random()}`, () =>
      loops.has(betweenFrames) ? new Promise((release) => (releaseLock = release)) : null)
    .catch(() => {});
}
