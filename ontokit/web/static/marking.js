// A text with its triggers marked. Offsets count code points, which JavaScript's strings do not.

import { h, pressable } from "./dom.js";
import { caption, colour } from "./graph.js";
import { cutAtArguments } from "./roles.js";

/** Type names come from CSS, and so are not text. */
export function markedText({ text, mentions }, choose) {
  const found = mentions.flatMap((each) => each.arguments ?? []);
  const mark = (mention, words) => {
    const { onclick, ...attributes } = pressable(() => choose(mention));
    return h(
      "mark.tinted",
      {
        ...colour(mention.types[0]),
        ...attributes,
        onclick: () => getSelection().isCollapsed && onclick(), // A drag ends in a click too.
        "data-iri": mention.iri,
        "data-types": caption(mention),
        "data-verdict": mention.verdict,
      },
      words,
    );
  };
  return h("p.text", { dir: "auto" }, pieces(Array.from(text), 0, mentions, found, mark));
}

/**
 * Characters that start at `offset`, as plain words and as `mark(mention, words)`. Where mentions
 * overlap, the shortest shows. The words are cut so that any of the `found` can be underlined.
 */
export function pieces(characters, offset, mentions, found, mark) {
  const owners = new Array(characters.length);
  for (const each of mentions.toSorted((a, b) => b.end - b.start - (a.end - a.start))) {
    owners.fill(each, Math.max(each.start - offset, 0), Math.max(each.end - offset, 0));
  }
  const all = [];
  for (let start = 0, end = 1; start < characters.length; end++) {
    const mention = owners[start];
    if (end < characters.length && owners[end] === mention) continue;
    const words = characters.slice(start, end);
    if (mention) {
      all.push(mark(mention, words.join("")));
      Object.assign(all.at(-1).dataset, { start: offset + start, end: offset + end });
    } else {
      all.push(cutAtArguments(words, offset + start, found));
    }
    start = end;
  }
  return all;
}
