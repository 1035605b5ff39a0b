// A person, a group or a thing, and the events in which it takes part.

import { eventBoard } from "../board.js";
import { fill, h, plural } from "../dom.js";
import { get } from "../server.js";

export default function entity(root) {
  const above = h("section.card.about", { hidden: true });
  const show = eventBoard(root, { above, hasOwnActor: true, order: "latest" });
  let shown = {};

  async function actorNamed(id) {
    if (id !== shown.id) {
      [shown, above.hidden] = [{}, true];
      shown = { id, ...(await get("entity", { id })) };
      fill(above, heading(shown)).hidden = false;
    }
    return shown.actor;
  }
  return ({ id = "", ...settings }) => show(settings, actorNamed(id));
}

function heading({ names: [name, ...others], roles }) {
  const parts = Object.entries(roles).map(
    ([role, count]) => `${role} in ${plural(count, "mention")}`,
  );
  return [
    h("h1", { dir: "auto" }, name),
    h("p.quiet", `The ${parts.join(", and the ")}`),
    others.length > 0 && h("p.quiet", { dir: "auto" }, `Also written ${others.join("; ")}`),
  ];
}
