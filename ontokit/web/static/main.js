// Shows the view that the address names. A view builds its frame in the element that it is given,
// and returns a function that fills it for some settings.

import { empty, fill, h, plural } from "./dom.js";
import { graph, refresh } from "./graph.js";
import { here } from "./place.js";
import { Fault, abandon } from "./server.js";

const VIEWS = ["overview", "documents", "document", "ontology", "query", "review", "try"];
const main = document.querySelector("main");
const alert = document.querySelector("#alert");
let current = {};
let turn = 0;

async function show() {
  const { view, settings } = here();
  const name = VIEWS.includes(view) ? view : VIEWS[0];
  const mine = ++turn;
  abandon();
  alert.hidden = true;
  main.ariaBusy = true;
  for (const tab of document.querySelectorAll("nav a")) {
    tab.ariaCurrent = tab.hash.startsWith(`#/${name}`) ? "page" : null;
    if (tab.ariaCurrent) document.title = `${tab.textContent} · ontokit`;
  }
  try {
    const [module] = await Promise.all([import(`./views/${name}.js`), graph.info ?? describe()]);
    if (mine !== turn) return;
    if (current.name !== name) {
      const root = h(`div.view-${name}`);
      current = { name, root, update: module.default(root) };
    }
    await current.update(settings);
    if (mine === turn && !current.root.isConnected) {
      fill(main, current.root);
      scrollTo(0, 0);
      current.root.dispatchEvent(new Event("shown"));
    }
  } catch (error) {
    if (mine !== turn) return;
    if (current.root?.isConnected) report(error);
    else fill(main, h("div.card", empty("This cannot be shown", error.message)));
  }
  if (mine === turn) main.ariaBusy = false;
}

async function describe() {
  const { name, info } = await refresh();
  const counts = [info.ontology, plural(info.documents, "document")];
  fill(document.querySelector("#about"), h("strong", name), counts.join(" · "));
}

function report(error) {
  if (error.name !== "AbortError") fill(alert, error.message).hidden = false;
}

addEventListener("hashchange", show);
addEventListener("unhandledrejection", (event) => {
  report(event.reason);
  if (event.reason instanceof Fault || event.reason.name === "AbortError") event.preventDefault();
});
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (alert.hidden = true));
// A running `populate` shows in the header. If the server is gone, the next action says so.
setInterval(() => document.hidden || describe().catch(() => {}), 5000);
show();
