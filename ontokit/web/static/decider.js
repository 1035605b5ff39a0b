// Sends decisions. Each has the stamp of what the reviewer saw, so the server refuses a stale one.

import { post } from "./server.js";

const STALE = 409;
let unanswered = 0;
addEventListener("beforeunload", (event) => unanswered && event.preventDefault());

export const isStale = (error) => error.status === STALE;

/** What to decide for a span: one of `mentions`, or else plain words of a text with `stamp`. */
export function subjectOf(document, { start, end }, mentions, stamp) {
  const escape = (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  const name = encodeURIComponent(document).replace(/[!'()*]/g, escape);
  const iri = `urn:ontokit:mention:${name}_${start}-${end}`;
  return mentions.find((each) => each.iri === iri) ?? { iri, start, end, stamp };
}

/** `refresh` shows the graph as it is now. It is called after every answer, even a refusal. */
export function decider(refresh) {
  // A key may come before the last answer does. It then waits for the stamp that that brings.
  const [decided, stamps] = [new WeakSet(), new Map()];
  let history = [];

  async function send(route, subject, fields) {
    const { iri } = subject;
    const earlier = Promise.resolve(decided.has(subject) ? stamps.get(iri) : null);
    const answer = earlier.then((stamp) =>
      post(route, { mention: iri, stamp: stamp ?? subject.stamp, ...fields }),
    );
    const failed = (error) => (isStale(error) ? null : earlier);
    decided.add(subject);
    stamps.set(
      iri,
      answer.then(({ stamp }) => stamp, failed),
    );
    unanswered++;
    try {
      return await answer;
    } finally {
      unanswered--;
      await refresh().catch(() => {});
    }
  }

  /** `role` is the one that a correction is about. */
  function decide(route, subject, fields, role) {
    // If the mention was decided before, an undo must not take that back with the correction.
    const step = { subject, roles: role && subject.verdict ? [role] : [] };
    history.push(step);
    return send(route, subject, fields).catch((error) => {
      history = history.filter((each) => each !== step);
      throw error;
    });
  }

  function undo(subject, roles = []) {
    const isUndone = (step) => !roles.length || roles.includes(step.roles[0]);
    history = history.filter((step) => step.subject.iri !== subject.iri || !isUndone(step));
    return send("decide", subject, { action: "undo", names: roles });
  }

  /** `last` is the latest decision made here that can be undone, as `{ subject, roles }`. */
  return { decide, undo, last: () => history.at(-1) };
}
