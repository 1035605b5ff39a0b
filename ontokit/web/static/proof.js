// A proof as an indented list: each statement, then what it follows from.

import { h } from "./dom.js";
import { labelOf } from "./graph.js";
import { get } from "./server.js";

// The OWL 2 RL rules, in plain words.
const RULES = {
  "prp-trp": "by transitivity",
  "prp-symp": "by symmetry",
  "prp-inv1": "as the inverse",
  "prp-inv2": "as the inverse",
  "prp-spo1": "by a sub-property",
  "prp-spo2": "by a property chain",
  "prp-eqp1": "by an equivalent property",
  "prp-eqp2": "by an equivalent property",
};

export const statement = ([subject, relation, object]) =>
  h("span.statement", subject, " ", h("em", relation), " ", object);

export async function proof({ head, relation, tail }) {
  const { steps } = await get("proof", { head, relation, tail });
  return h(
    "ol.proof",
    steps.map(({ depth, terms, reason, source }) =>
      h(
        "li",
        { "--depth": Math.min(depth, 8), "data-reason": reason },
        statement(terms.map(labelOf)),
        h("span.tag", { title: reason }, RULES[reason] ?? reason),
        source && h("p.quiet", source),
      ),
    ),
  );
}
