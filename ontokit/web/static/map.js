// A map with a dot for each place. Dots that would overlap are drawn as one.

import { button, fill, h, number, plural, svg } from "./dom.js";
import { changing } from "./place.js";
import { get } from "./server.js";

const APART = 30; // Pixels between the centres of two dots, at least.
const FINE = 8; // Pixels to a degree, from which the finer outlines are used.
const NAMED = 4; // And from which places are named.
const CLOSEST = 600;
const LETTER = 6.5; // About the width of one in a name, in pixels.
const outlines = {};

/** `show` takes rows of a place's IRI, name, latitude, longitude and count, the highest first. */
export function worldMap() {
  const [land, borders, dots] = [svg("path.land"), svg("path.borders"), svg("g")];
  const ground = svg("g", land, borders);
  const picture = svg("svg", { "aria-label": "Map", onpointerdown: drag }, ground, dots);
  const control = (text, ariaLabel, action) => Object.assign(button(text, action), { ariaLabel });
  const element = h(
    "div.map",
    picture,
    h(
      "div.zoom",
      control("+", "Zoom in", () => zoom(2)),
      control("−", "Zoom out", () => zoom(1 / 2)),
    ),
  );
  let [points, noun] = [[], ""];
  let chosen; // The centre and the scale, once the user has moved the map. Until then, it fits.
  let outline;

  function show(rows, counted) {
    if (`${rows}` !== `${points}`) chosen = null;
    [points, noun] = [rows, counted];
    draw();
  }

  const frame = () => chosen ?? fitting(points, element.clientWidth, element.clientHeight);

  function zoom(factor, centre = {}) {
    const scale = Math.min(Math.max(frame().scale * factor, 1), CLOSEST);
    chosen = { ...frame(), ...centre, scale };
    draw();
  }

  function drag(down) {
    const { lat, lon, scale } = frame();
    const until = new AbortController();
    const move = ({ clientX, clientY }) => {
      const [right, lower] = [clientX - down.clientX, clientY - down.clientY];
      if (Math.hypot(right, lower) < 4) return;
      picture.setPointerCapture(down.pointerId); // The click then goes to no dot.
      const centre = { lat: lat + lower / scale, lon: lon - right / scale / squeeze(lat) };
      zoom(1, { lat: within(centre.lat, 80), lon: within(centre.lon, 180) });
    };
    addEventListener("pointermove", move, until);
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, () => until.abort(), until);
  }

  function draw() {
    const { clientWidth: width, clientHeight: height } = element;
    if (!width) return;
    const { lat, lon, scale } = frame();
    const across = scale * squeeze(lat);
    const [left, top] = [width / 2 - lon * across, height / 2 + lat * scale];
    ground.setAttribute("transform", `matrix(${across / 100} 0 0 ${scale / 100} ${left} ${top})`);
    element.classList.toggle("moved", Boolean(chosen));
    const seen = points
      .map(([iri, name, lat, lon, count]) => ({ iri, name, lat, lon, count }))
      .map((place) => ({ ...place, x: left + place.lon * across, y: top - place.lat * scale }))
      .filter(({ x, y }) => x >= 0 && x <= width && y >= 0 && y <= height);
    const groups = gathered(seen);
    fill(
      dots,
      groups.map((group) => dot(group, scale)),
      scale >= NAMED && names(groups, width),
    );
    drawOutlines(scale >= FINE);
  }

  /** A dot of one place leads to its events, and a dot of several zooms in. */
  function dot({ iri, name, lat, lon, x, y, r, count, places }, scale) {
    const opens = places > 1 && scale < CLOSEST;
    const target = opens
      ? { onclick: () => zoom(4, { lat, lon }) }
      : iri && changing({ area: iri });
    const where = places > 1 ? `${name} and ${plural(places - 1, "place")} nearby` : name;
    const label = count < 1000 ? number(count) : `${Math.round(count / 1000)}k`;
    return svg(
      "a.dot",
      { ...target, tabindex: -1 },
      svg("title", `${where}: ${plural(count, noun)}`),
      svg("circle", { cx: x, cy: y, r }),
      count > 1 && svg("text", { x, y: y + 3.5 }, label),
    );
  }

  async function drawOutlines(fine) {
    if (outline === fine) return;
    outline = fine;
    element.ariaBusy = true;
    const paths = (outlines[fine] ??= await get("outlines", { fine }, null));
    if (outline !== fine) return;
    land.setAttribute("d", paths.land);
    borders.setAttribute("d", paths.borders);
    element.ariaBusy = false;
  }

  new ResizeObserver(draw).observe(element);
  return { element, show };
}

const within = (value, limit) => Math.min(Math.max(value, -limit), limit);

/** A degree of longitude is shorter than one of latitude, by this much around `lat`. */
const squeeze = (lat) => Math.min(Math.max(Math.cos((lat * Math.PI) / 180), 0.45), 0.85);

function fitting(points, width, height) {
  const ends = (values) => [
    values.reduce((a, b) => Math.min(a, b), 180),
    values.reduce((a, b) => Math.max(a, b), -180),
  ];
  const [south, north] = ends(points.map(([, , lat]) => lat));
  const [west, east] = ends(points.map(([, , , lon]) => lon));
  const [lat, lon] = [(south + north) / 2, (west + east) / 2];
  const least = points.length > 1 ? 5 : 16; // Degrees. A lone place needs its surroundings.
  const scale = Math.min(
    (width - 2 * APART) / (Math.max(east - west, least) * squeeze(lat)),
    (height - 2 * APART) / Math.max(north - south, least),
  );
  return { lat, lon, scale };
}

/** Each place joins the first dot that is too near, which is then that of a busier place. */
function gathered(places) {
  const groups = [];
  for (const place of places) {
    const near = groups.find(({ x, y }) => (x - place.x) ** 2 + (y - place.y) ** 2 < APART ** 2);
    if (!near) groups.push({ ...place, places: 1 });
    else Object.assign(near, { count: near.count + place.count, places: near.places + 1 });
  }
  const most = Math.max(10, ...groups.map((group) => group.count));
  const radius = (count) => (count > 1 ? 7 + 9 * Math.sqrt(count / most) : 5);
  return groups.map((group) => ({ ...group, r: radius(group.count) }));
}

/** The name of each dot's busiest place, on whichever side of it there is room. */
function names(groups, width) {
  const taken = groups.map(({ x, y, r }) => ({ left: x - r, right: x + r, y, reach: r + 7 }));
  const isFree = ({ left, right, y }) =>
    left > 0 &&
    right < width &&
    taken.every((box) => right < box.left || box.right < left || Math.abs(box.y - y) > box.reach);
  return groups.map(({ name: busiest, x, y, r, places }) => {
    const name = places > 1 ? `${busiest} +${places - 1}` : busiest;
    const [length, gap] = [name.length * LETTER, r + 3];
    const sides = [
      { left: x + gap, right: x + gap + length, anchor: "start" },
      { left: x - gap - length, right: x - gap, anchor: "end" },
    ];
    const side = sides.find((each) => isFree({ ...each, y }));
    if (!side) return null;
    taken.push({ ...side, y, reach: 14 });
    const at = side.anchor === "start" ? side.left : side.right;
    return svg("text.place", { x: at, y: y + 4, "text-anchor": side.anchor }, name);
  });
}
