// The events that the model was least sure of, to accept, reject or retype, by mouse or by key.

import { keyHelp } from "../deciding.js";
import { button, card, empty, fill, form, h, number } from "../dom.js";
import { chip, graph, typeInput } from "../graph.js";
import { noDocuments, pager } from "../hits.js";
import { changed, go, link } from "../place.js";
import { reviewQueue } from "../queue.js";
import { get, post } from "../server.js";
import { lessonPanel } from "../teaching.js";
import { inTurn, isSame, watch } from "../watching.js";

const TABS = { open: "To review", decided: "Decided", lapsed: "Lapsed" };
const ORDERS = { open: "Least confident first. ", decided: "Latest first. " };

export default function review(root) {
  const type = typeInput({
    type: "search",
    placeholder: "All types",
    "aria-label": "Only this type",
  });
  const narrow = (fields) => {
    type.blur(); // The keys are for the rows again.
    go(changed(fields));
  };
  const filter = form("", narrow, type);
  type.addEventListener("change", () => filter.requestSubmit());
  const records = { href: "api/reviewed.jsonl", download: "reviewed.jsonl" };
  const download = h(
    "a.button",
    { ...records, title: "For --examples and train" },
    "Export records",
  );
  const [tabs, results] = [h("span.tabs"), h("div.results")];
  let wanted, latest; // The page that is on show, and the last one that was asked for.
  let show, lapsed;
  let totals = { open: 0, decided: 0 };

  const refresh = inTurn(async () => {
    const [asked, [mentions, update]] = [wanted, queue.seen()];
    const rows = mentions.map(({ iri, trigger, stamp }) => ({ iri, trigger, stamp }));
    const now = await post("review", { ...asked, rows });
    if (asked !== latest) return;
    if (show !== "lapsed" && !queue.list.isConnected) return list(now);
    update(now.rows);
    count(now.totals);
  });
  const findLapsed = inTurn(async () => {
    const { decisions } = await get("lapsed");
    if (isSame(decisions, lapsed)) return;
    lapsed = decisions;
    count(totals);
    if (show === "lapsed") listLapsed();
  });
  const queue = reviewQueue(root, refresh);
  const lesson = lessonPanel(root, () => go(changed({}), true));

  function count(now) {
    totals = { ...now, lapsed: lapsed?.length ?? 0 };
    const tab = ([name, label]) =>
      (name !== "lapsed" || totals.lapsed > 0 || show === name) &&
      h(
        `a.${name}`,
        { href: changed({ show: name }), "aria-current": name === show },
        label,
        h("span.tag", number(totals[name])),
      );
    fill(tabs, Object.entries(TABS).map(tab));
  }

  function list({ totals: now, rows }) {
    count(now);
    if (!rows.length) {
      fill(
        results,
        graph.info.documents ? nothing(show) : noDocuments(),
        pager(wanted.start, now[show]),
      );
    } else {
      // A row that has left this list makes room on this page for one from the next.
      const stays = ({ verdict }) => Boolean(verdict) === (show === "decided");
      const turner = pager(wanted.start, now[show], () => queue.settled().filter(stays).length);
      const hint = h("p.hint", ORDERS[show], "Select words to add an event.", keyHelp());
      fill(results, hint, queue.list, turner);
    }
    queue.show(rows);
  }

  function listLapsed() {
    const why =
      "These documents no longer have the sentence that was decided. " +
      "A decision takes effect again if its sentence returns.";
    const rows = lapsed.map((each) => lapse(each, findLapsed));
    if (rows.length) fill(results, h("p.hint", why), h("ul.list.queue", rows));
    else fill(results, empty("No decision has lapsed", "Each is about a sentence that is there."));
  }

  root.classList.add("column", "stack");
  root.addEventListener("shown", queue.focus);
  watch(root, () => Promise.all([refresh(), findLapsed()]));
  const tools = h("div.actions", filter, download, lesson.opener);
  fill(root, lesson.panel, card(tabs, tools, results));

  return async (settings) => {
    type.value = settings.type ?? "";
    const tab = settings.show ?? "open";
    const asked = { type: settings.type, start: Number(settings.start ?? 0) };
    if (tab !== "lapsed") asked.show = tab;
    queue.leave();
    const now = await post("review", (latest = asked));
    if (asked !== latest) return;
    [wanted, show] = [asked, tab];
    if (show !== "lapsed") {
      list(now);
      findLapsed().catch(() => {}); // It reads every revised document that has a decision.
    } else {
      await findLapsed();
      count(now.totals);
      listLapsed();
    }
  };
}

const nothing = (show) =>
  show === "open"
    ? empty("Nothing to review", "No undecided event has a confidence from a model.")
    : empty("No decisions yet", "Events that you accept, reject, retype or add are listed here.");

function lapse(
  { document, sentence, sentence_start: first, start, end, verdict, types, time },
  done,
) {
  const words = (from, to) => Array.from(sentence).slice(from, to).join("");
  const trigger = h("mark.tinted", { "data-verdict": verdict }, words(start - first, end - first));
  const discard = () => post("discard", { document, time }).finally(done);
  return h(
    "li",
    h(
      "div",
      h("p.sentence", { dir: "auto" }, words(0, start - first), trigger, words(end - first)),
      h(
        "div.facts",
        types.map(([name]) => chip(name)),
        h("span.tag", { "data-verdict": verdict }, verdict),
        h("span.source", h("a", { href: link("document", { id: document }) }, document)),
      ),
    ),
    h("div", h("div.actions", button("Discard", discard))),
  );
}
