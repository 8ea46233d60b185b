// The line that says what the server is doing, or what went wrong. Its jobs take turns.

import { button, byId, fill } from "../view/dom.js";

const box = byId("status");
let queue = Promise.resolve();
let running = null;

function show(message, kind, ...buttons) {
  box.className = `card ${kind}`;
  box.hidden = false;
  fill(box.querySelector("p"), message);
  fill(box.querySelector(".actions"), buttons);
}

function dismiss() {
  box.hidden = true;
}

export function fail(message) {
  show(message, "failed", button("", "Dismiss", dismiss));
}

/** `actions` are pairs of a label and what it does. */
export function offer(message, actions) {
  const buttons = actions.map(([label, action]) => button("", label, () => {
    dismiss();
    action();
  }));
  show(message, "", ...buttons, button("", "Dismiss", dismiss));
  box.querySelector("button").focus();
}

/** Hanging up is what stops the server's work. */
export function cancel() {
  running?.abort();
}

/** Do `job(signal)` in its turn, if it `isNeeded` still. Resolves to whether it went well. */
export function run(message, job, isNeeded = () => true) {
  return (queue = queue.then(() => !isNeeded() || attempt(message, job)));
}

async function attempt(message, job) {
  const { signal } = (running = new AbortController());
  const started = Date.now();
  const tick = () => fill(byId("seconds"), `${Math.round((Date.now() - started) / 1000)} s`);
  const clock = setInterval(tick, 1000);
  tick();
  show(message, "working", button("", "Cancel", cancel));
  try {
    await job(signal);
    if (box.classList.contains("working")) dismiss();
    return true;
  } catch (error) {
    if (signal.aborted) dismiss();
    else fail(error.message);
    return false;
  } finally {
    clearInterval(clock);
  }
}
