// A hidden tab gets no animation frames, and one timer a second. Packets still reach it at once, so
// they drive the ticks. The timer is for when none come: in a handshake, or after a socket has broken.
const HIDDEN_TICK_MS = 45;

const loops = new Set();

/** Ticks each loop that no frame has ticked for a while. */
export function wake() {
  loops.forEach((loop) => loop());
}

/**
 * As setInterval, and returns what stops it. In a tab that has been hidden for long, Chromium runs an
 * interval or a chain of timers only once a minute. A message between two timers breaks the chain.
 */
function repeat(task) {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () =>
    setTimeout(() => {
      port2.postMessage(null);
      task();
    }, HIDDEN_TICK_MS);
  port2.postMessage(null);
  return () => port1.close();
}

/** Calls tick(isDrawn) until it returns false. */
export function everyFrame(tick) {
  let tickedAt = performance.now();
  let releaseLock = () => {};
  const stopTimer = repeat(betweenFrames);

  function run(isDrawn) {
    tickedAt = performance.now();
    if (!tick(isDrawn)) {
      loops.delete(betweenFrames);
      stopTimer();
      releaseLock();
    }
  }

  function betweenFrames() {
    if (!loops.has(betweenFrames)) return;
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
