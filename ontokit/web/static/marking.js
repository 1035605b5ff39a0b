// A text with its triggers marked. Offsets count code points, which JavaScript's strings do not.

import { h, pressable } from "./dom.js";
import { caption, colour } from "./graph.js";
import { cutAtArguments } from "./roles.js";

/** Where mentions overlap, the shortest shows. Type names come from CSS, and so are not text. */
export function markedText({ text, mentions }, choose) {
  const characters = Array.from(text);
  const owners = [];
  for (const each of mentions.toSorted((a, b) => b.end - b.start - (a.end - a.start))) {
    for (let at = each.start; at < each.end; at++) owners[at] = each;
  }
  const found = mentions.flatMap((each) => each.arguments ?? []);
  const pieces = [];
  for (let start = 0, end = 1; start < characters.length; end++) {
    const mention = owners[start];
    if (end < characters.length && owners[end] === mention) continue;
    const words = characters.slice(start, end);
    pieces.push(
      !mention
        ? cutAtArguments(words, start, found)
        : h(
            "mark.tinted",
            {
              ...colour(mention.types[0]),
              ...pressable(() => getSelection().isCollapsed && choose(mention)),
              "data-iri": mention.iri,
              "data-types": caption(mention),
              "data-verdict": mention.verdict,
              "data-start": start,
              "data-end": end,
            },
            words.join(""),
          ),
    );
    start = end;
  }
  return h("p.text", { dir: "auto" }, pieces);
}

/** Call `action` with the words that get selected in `element`, whose text starts at `offset`. */
export function onSelect(element, offset, action) {
  const selected = () => {
    const selection = getSelection();
    if (selection.isCollapsed) return;
    const range = selection.getRangeAt(0);
    const trigger = range.toString().trim();
    if (!trigger || !element.contains(range.commonAncestorContainer)) return;
    const before = new Range();
    before.setStart(element, 0);
    before.setEnd(range.startContainer, range.startOffset);
    const skipped = before.toString() + range.toString().match(/^\s*/)[0];
    const start = offset + Array.from(skipped).length;
    action({ trigger, start, end: start + Array.from(trigger).length });
  };
  // A long press on a touch screen selects, and ends in a context menu.
  for (const type of ["mouseup", "touchend", "contextmenu"]) {
    element.addEventListener(type, () => setTimeout(selected));
  }
  return element;
}
