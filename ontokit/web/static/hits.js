// Events in their sentences, and lists that come a page at a time.

import { button, empty, h, number } from "./dom.js";
import { caption, chip, colour } from "./graph.js";
import { pieces } from "./marking.js";
import { changed, go, link } from "./place.js";
import { circumstances, markArguments } from "./roles.js";

const PAGE = 25;
export const REALIS = {
  actual: "Actual: it happened",
  other: "Other: planned, possible or denied",
  generic: "Generic: a habit, or a kind of event",
};

export const spanOf = (mention) => `${mention.start}-${mention.end}`;

/** A mention in its sentence. Any `others` there are marked more faintly. */
export function sentence({ left, mention, right, others = [] }) {
  const look = (each) => ({ ...colour(each.types[0]), "data-verdict": each.verdict });
  const faint = (each, words) =>
    h("span.other.tinted", { ...look(each), "data-types": caption(each) }, words);
  const [before, after, found] = [Array.from(left), Array.from(right), mention.arguments ?? []];
  const words = [
    pieces(before, mention.start - before.length, others, found, faint),
    h("mark.tinted", look(mention), mention.trigger),
    pieces(after, mention.end, others, found, faint),
  ];
  return markArguments(h("p.sentence", { dir: "auto" }, words), mention);
}

export const realisTag = ({ realis }) =>
  realis && realis !== "actual" && h("span.tag", { title: REALIS[realis] }, realis);

/** A mention's types and realis, and its verdict or else its confidence. */
export function labels({ types, realis, confidence, verdict }) {
  return [
    types.map(chip),
    realisTag({ realis }),
    verdict
      ? h("span.tag", { "data-verdict": verdict }, verdict)
      : confidence !== null && score(confidence),
  ];
}

export const score = (value) =>
  h("span.score", { title: "Confidence", "--share": value }, value.toFixed(2));

export function source({ document, title, date, mention }) {
  const href = link("document", { id: document, at: spanOf(mention) });
  return h("span.source", h("a", { href }, title || document), date && h("time", date));
}

export const hit = (found) =>
  h(
    "li",
    sentence(found),
    h("div.facts", labels(found.mention), source(found)),
    circumstances(found.mention),
  );

/** `passed()` counts the items of this page that will still be in the list on the next. */
export function pager(start, total, passed = () => PAGE) {
  if (!start && total <= PAGE) return null;
  const turn = (label, to, disabled) => {
    const control = button(label, () => {
      go(changed({ start: to() }));
      scrollTo(0, 0);
    });
    return Object.assign(control, { disabled });
  };
  const last = Math.min(start + PAGE, total);
  return h(
    "div.pager",
    h("span.quiet", `${number(Math.min(start + 1, last))}–${number(last)} of ${number(total)}`),
    turn("Previous", () => Math.max(start - PAGE, 0), !start),
    turn("Next", () => start + passed(), last === total),
  );
}

export const noDocuments = () =>
  empty(
    "The graph has no documents yet",
    "Run ",
    h("code", "ontokit populate corpus.jsonl"),
    " and reload this page, or ",
    h("a", { href: link("try") }, "try the model on a text"),
    ".",
  );
