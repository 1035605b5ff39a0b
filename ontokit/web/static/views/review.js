// The events that the model was least sure of, to accept, reject or retype, by mouse or by key.

import { addition, decisionButtons } from "../deciding.js";
import { card, empty, fill, form, h, number } from "../dom.js";
import { graph, typeInput } from "../graph.js";
import { labels, noDocuments, pager, sentence, source } from "../hits.js";
import { onSelect } from "../marking.js";
import { changed, go } from "../place.js";
import { circumstances } from "../roles.js";
import { get } from "../server.js";

const KEYS = { a: "accept", r: "reject", t: "retype", u: "undo", j: "next", k: "previous" };

export default function review(root) {
  const type = typeInput({
    type: "search",
    placeholder: "All types",
    "aria-label": "Only this type",
  });
  const filter = form("", (fields) => go(changed(fields)), type);
  type.addEventListener("change", () => filter.requestSubmit());
  const [tabs, list] = [h("span.tabs"), h("div")];
  const records = { href: "api/reviewed.jsonl", download: "reviewed.jsonl" };
  const download = h(
    "a.button",
    { ...records, title: "For --examples and train" },
    "Export records",
  );
  const keys = Object.entries(KEYS).map(([key, action]) => h("span", h("kbd", key), action));
  const focus = () => list.querySelector("li")?.focus({ preventScroll: true });
  root.classList.add("column");
  root.addEventListener("shown", focus);
  fill(root, card(tabs, h("div.actions", filter, download), list));

  return async (settings) => {
    const { show = "open", start = 0 } = settings;
    type.value = settings.type ?? "";
    const ask = (review) =>
      get("events", { type: type.value, review, start: review === show ? start : 0 });
    const [open, decided] = await Promise.all([ask("open"), ask("decided")]);
    const found = show === "open" ? open : decided;
    let settled = 0; // On this page, since it was shown. Taking a decision back counts as -1.
    const count = (change) => {
      settled += change;
      const tab = (name, label, total) =>
        h(
          "a",
          { href: changed({ show: name }), "aria-current": name === show },
          label,
          h("span.tag", number(total)),
        );
      fill(
        tabs,
        tab("open", "To review", open.total - settled),
        tab("decided", "Decided", decided.total + settled),
      );
    };
    count(0);
    if (!found.total) return fill(list, graph.info.documents ? nothing(show) : noDocuments());
    fill(
      list,
      h(
        "p.hint",
        show === "open" ? "Least confident first. " : "Latest first. ",
        "Select words in a sentence to add an event.",
        h("span.keys", keys),
      ),
      h(
        "ul.list",
        found.hits.map((hit) => item(hit, count)),
      ),
      pager(Number(start), found.total, () => found.hits.length - Math.abs(settled)),
    );
    focus();
  };
}

const nothing = (show) =>
  show === "open"
    ? empty("Nothing to review", "No undecided event has a confidence from a model.")
    : empty("No decisions yet", "Events that you accept, reject, retype or add are listed here.");

function item(hit, count) {
  const row = h("li", { tabindex: 0, onkeydown });
  const extra = h("div.facts.adding");

  async function decided() {
    const [now] = (await get("mentions", { iri: hit.mention.iri })).hits;
    count(Boolean(now?.mention.verdict) - Boolean(hit.mention.verdict));
    const next = (now?.mention.verdict && row.nextElementSibling) || row;
    // Undoing an addition leaves no mention.
    if (!now) return row.remove();
    show((hit = now));
    next.focus();
  }

  function offerToAdd(span) {
    const added = ({ types }) => fill(extra, `Added “${span.trigger}” as ${types.at(-1)[0]}.`);
    fill(
      extra,
      h("strong", `“${span.trigger}”`),
      addition(hit.document, span, added, () => fill(extra)),
    );
  }

  function show({ left, mention }) {
    const offset = mention.start - Array.from(left).length;
    return fill(
      row,
      h(
        "div",
        onSelect(sentence(hit), offset, offerToAdd),
        h("div.facts", labels(mention), source(hit)),
        circumstances(mention),
        extra,
      ),
      decisionButtons(mention, decided),
    );
  }

  function onkeydown(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (!KEYS[key] || target.matches("input") || ctrlKey || metaKey || altKey) return;
    event.preventDefault();
    ({ j: row.nextElementSibling, k: row.previousElementSibling })[key]?.focus();
    row.querySelector(`[aria-keyshortcuts=${key}]`)?.click();
  }
  return show(hit);
}
