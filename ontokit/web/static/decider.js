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
  const decided = new WeakSet();
  const latest = new Map(); // By IRI: the stamp that its last answer brings, and if that is shown.
  let steps = []; // The decisions made here, each with the stamp that its subject had before.

  /** A key may come before the page shows the last answer. It then goes on from that answer. */
  async function stampOf(subject) {
    const { stamp, isShown } = latest.get(subject.iri) ?? {};
    return ((decided.has(subject) || !isShown) && (await stamp)) || subject.stamp;
  }

  async function send(route, subject, fields) {
    const seen = stampOf(subject);
    const answer = Promise.all([seen, fields]).then(([stamp, more]) =>
      post(route, { mention: subject.iri, stamp, ...more }),
    );
    const failed = (error) => (isStale(error) ? null : seen);
    const own = { stamp: answer.then(({ stamp }) => stamp, failed) };
    decided.add(subject);
    latest.set(subject.iri, own);
    unanswered++;
    try {
      return await answer;
    } finally {
      unanswered--;
      await refresh().catch(() => {});
      own.isShown = true;
    }
  }

  const drop = (step) => (steps = steps.filter((each) => each !== step));
  const lastOn = (subject) => steps.findLast((step) => step.subject.iri === subject?.iri);

  return {
    decide(route, subject, fields) {
      const step = { subject, before: stampOf(subject) };
      steps.push(step);
      return send(route, subject, fields).catch((error) => {
        drop(step);
        throw error;
      });
    },
    /** Take back the last decision made here on `subject`, or if there is none, all of them. */
    undo(subject) {
      const step = lastOn(subject);
      if (!step) return send("decide", subject, { action: "undo" });
      drop(step);
      const fields = step.before.then((earlier) => ({ earlier }));
      return send("restore", subject, fields);
    },
    /** What the undo key is about: the last decision, unless the reviewer has `movedTo` another. */
    undoable: (movedTo) => (lastOn(movedTo) || movedTo?.verdict ? movedTo : steps.at(-1)?.subject),
    /** No key may undo what is no longer on show. */
    forget: () => (steps = []),
  };
}
