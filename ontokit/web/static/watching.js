// Keeps a view true while the graph is changed elsewhere: in another tab, or by `populate`.

import { get } from "./server.js";

const GLANCE = 2000; // Milliseconds.

/** Call `action` whenever the graph may have changed, for as long as `root` is on show. */
export function watch(root, action) {
  let seen, isLooking;
  async function look() {
    if (isLooking || document.hidden || !root.isConnected) return;
    isLooking = true;
    try {
      const { version } = await get("version");
      if (version !== seen) await action();
      seen = version;
    } catch {
      // If the server is gone, the reader's next action says so.
    }
    isLooking = false;
  }
  setInterval(look, GLANCE);
  addEventListener("focus", look);
  document.addEventListener("visibilitychange", look);
}

/** `action`, run one at a time so that answers keep their order. Waiting calls share one run. */
export function inTurn(action) {
  let [running, waiting] = [Promise.resolve(), null];
  const start = () => {
    waiting = null;
    return (running = action());
  };
  return () => (waiting ??= running.then(start, start));
}

export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
