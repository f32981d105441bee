// Keeps each part of the page current, when the world or the user's wishes change.

import { Problem, Repeat } from "./api.js";
import { Connection } from "./connection.js";
import { Pacer } from "./pacer.js";
import { noteAct } from "./presses.js";
import { observe, state, update } from "./state.js";

/** @type {Map<string, Pacer>} */
const pacers = new Map();
/** @type {Map<string, number | null>} The date that each part last fetched, as in state.past. */
const fetched = new Map();

const connection = new Connection(() => {
  // The past does not change.
  for (const [part, pacer] of pacers) if (state.past === null || state.faults[part]) pacer.soon();
});

/**
 * Runs a job whenever the world, the date in view or one of some fields of the state changes.
 * @param {string} part its key in state.faults
 * @param {number} gap the least rest between runs while time passes, in milliseconds
 * @param {(keyof typeof state)[]} triggers
 * @param {() => Promise<void>} job
 * @returns {() => void} a way to run it at once
 */
export function follow(part, gap, triggers, job) {
  const pacer = new Pacer(gap, () => guard(part, job));
  pacers.set(part, pacer);
  observe((change) => {
    if (["edition", "past", ...triggers].some((name) => name in change)) pacer.now();
  });
  return () => pacer.now();
}

/** Reports whether some part of the page still has the values of another date than the one in view. */
export function isLoading() {
  return [...fetched.values()].some((past) => past !== state.past);
}

/** Fetches everything that may have changed, at once. */
export function refresh() {
  connection.refresh();
  for (const pacer of pacers.values()) pacer.now();
}

/**
 * Waits for a request that changes the game, and tells the user if it fails.
 * @param {Promise<unknown>} request
 * @param {string} [success] what to tell the user otherwise
 * @returns {Promise<boolean>} whether it was done
 */
export async function attempt(request, success) {
  noteAct();
  let isDone = false;
  try {
    await request;
    isDone = true;
    update({ outcome: success ? { text: success, failed: false } : null });
  } catch (error) {
    if (error instanceof Repeat) return false;
    if (!(error instanceof Problem)) throw error;
    update({ outcome: { text: error.message, failed: true } });
  }
  refresh();
  return isDone;
}

/**
 * @param {string} part
 * @param {() => Promise<void>} job
 */
async function guard(part, job) {
  if (!state.edition) return;
  const { past } = state;
  let fault = "";
  let isAnswered = true;
  try {
    await job();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    fault = error.message;
    isAnswered = ![0, 401, 429, 503].includes(error.status);
    if (error.status === 0 || error.status === 401) connection.refresh();
    if (error.status === 429 || error.status === 503) pacers.get(part)?.soon();
  }
  if (isAnswered && fetched.get(part) !== past) {
    fetched.set(part, past);
    update({});
  }
  if (fault !== (state.faults[part] ?? "")) update({ faults: { ...state.faults, [part]: fault } });
}
