// The address bar holds the view and its settings, so that links and the back button work.

export function here() {
  const [, view, query = ""] = location.hash.match(/^#\/([^?]*)\??(.*)/) ?? [];
  return { view: view || "overview", settings: Object.fromEntries(new URLSearchParams(query)) };
}

export function link(view, settings = {}) {
  const query = new URLSearchParams(Object.entries(settings).filter(([, value]) => value));
  return `#/${view}${query.size ? "?" : ""}${query}`;
}

/** The link to this view with some settings changed, at its first page unless one is given. */
export function changed(settings) {
  return link(here().view, { ...here().settings, start: null, ...settings });
}

/** Attributes for a link to `changed(settings)`, which keeps what has been typed since it was made. */
export function changing(settings) {
  const onclick = ({ currentTarget }) => currentTarget.setAttribute("href", changed(settings));
  return { href: changed(settings), onclick, "data-key": JSON.stringify(settings) };
}

/** Go to a link, or show it again. `quietly` leaves no step in the history. */
export function go(target, quietly = false) {
  note(target, quietly || target === location.hash);
  dispatchEvent(new Event("hashchange"));
}

/** Put a link in the address bar for what is on show already. */
export function note(target, quietly = true) {
  if (quietly) history.replaceState(history.state, "", target);
  else history.pushState(null, "", target);
}
