// A bar for each period, which leads to the events of that time.

import { h, number, plural } from "./dom.js";
import { changing } from "./place.js";

/** `noun` is what is counted. */
export function bars({ periods, ...others }, noun) {
  const most = Math.max(...periods.map((period) => period.count));
  const labels = (innerWidth > 1100 ? 70 : 36) / (periods[0]?.name.length + 4);
  const every = Math.ceil(periods.length / labels);
  const bar = ({ name, count, first, last }, n) => {
    const title = `${name}: ${plural(count, noun)}`;
    const target = count > 0 && changing({ since: first, until: last });
    const isLabelled = n % every === every >> 1 && n + every / 4 < periods.length;
    return h(
      "a",
      { ...target, title, "aria-label": title, "--share": count / most },
      isLabelled && h("span", name),
    );
  };
  return [
    periods.length > 0 && h("div.bars", { "data-most": number(most) }, periods.map(bar)),
    rest(periods, others),
  ];
}

/** The events that are in no bar. */
function rest(periods, { earlier, later, vague, undated }) {
  const beyond = (settings, text) => h("a", changing(settings), text);
  const parts = [
    earlier && beyond({ until: dayAfter(periods[0].first, -1) }, `${number(earlier)} earlier`),
    later && beyond({ since: dayAfter(periods.at(-1).last, 1) }, `${number(later)} later`),
    vague && `${number(vague)} with a wider date`,
    undated && `${number(undated)} with no date`,
  ].filter(Boolean);
  const listed = parts.map((part, n) => [n > 0 && " · ", part]);
  return parts.length > 0 && h("p.hint", "Not shown: ", listed);
}

const dayAfter = (day, days) => new Date(Date.parse(day) + days * 864e5).toISOString().slice(0, 10);
