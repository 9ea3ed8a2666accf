// One of the report's tables, a page at a time. Its values open their sources.

import { get, tractUrl } from "./api.js";
import { button, decidedBadge, h, latest, pager, redraw } from "./dom.js";
import { entryLink, openPanel } from "./panel.js";

// The page and the search of each table, kept while its tract is open.
let places = {};
export const forgetTablePlaces = () => (places = {});

function cell({ text, decided, entries, opens }, column) {
  const content = entries
    ? entries.map((entry) => entryLink(entry))
    : opens && text
      ? button("value", text, () => openPanel(opens))
      : text;
  return h(`td.${column.kind}.${text.length <= 10 ? "short" : ""}`, content, decidedBadge(decided));
}

// The table is one stop for Tab, and the arrow keys move within it.
function withArrowKeys(table) {
  const controls = [...table.querySelectorAll("button")];
  controls.forEach((control, index) => (control.tabIndex = index ? -1 : 0));
  table.addEventListener("focusin", ({ target }) => {
    controls.forEach((control) => (control.tabIndex = control === target ? 0 : -1));
  });
  table.addEventListener("keydown", (event) => {
    const here = event.target.closest("td");
    if (!here || event.altKey) return;
    const at = controls.indexOf(event.target);
    const inColumn = (control) => control.closest("td").cellIndex === here.cellIndex && !here.contains(control);
    const next = {
      ArrowRight: () => controls[at + 1],
      ArrowLeft: () => controls[at - 1],
      ArrowDown: () => controls.slice(at).find(inColumn),
      ArrowUp: () => controls.slice(0, at).findLast(inColumn),
    }[event.key];
    if (!next) return;
    event.preventDefault();
    next()?.focus();
  });
  return table;
}

function heading(column) {
  const element = h(`th.${column.kind}`, { scope: "col" }, column.heading);
  element.style.setProperty("--characters", column.width);
  return element;
}

function grid({ columns, rows, title }) {
  const head = h("tr", columns.map(heading));
  const body = rows.map((row) => h(`tr.${row.mark}`, row.cells.map((one, n) => cell(one, columns[n]))));
  const table = h("table.grid", { "aria-label": title }, h("thead", head), h("tbody", body));
  return h("div.scroll", withArrowKeys(table));
}

export const tableSection = (name, ...tools) => tableFrom(name, `/tables/${name}`, {}, ...tools);

export async function tableFrom(name, path, query, ...tools) {
  const place = (places[name] ??= { find: "", offset: 0 });
  const newest = latest();
  const [body, paging] = [h("div"), h("div")];
  async function load(changes) {
    Object.assign(place, changes);
    const table = await newest(get(tractUrl(path, { ...query, ...place })));
    if (!table.rows.length && place.offset) return load({ offset: 0 });
    const nothing = place.find ? "No row has those words." : table.if_empty;
    redraw(paging, pager(table.paging, (offset) => load({ offset })));
    redraw(body, table.rows.length ? [grid(table), h("p.note", table.note)] : h("p.note", nothing));
    return table;
  }
  const table = await load({});
  if (!table.rows.length && !table.if_empty && !place.find && !tools.length) return null;
  const search = h("input.find", {
    type: "search",
    placeholder: "Find",
    value: place.find,
    "aria-label": `Find in ${table.title}`,
    oninput: ({ target }) => load({ find: target.value, offset: 0 }),
  });
  const searchable = table.paging.total > 20 || place.find;
  return h(`section.table.${name}`, h("header", h("h2", table.title), tools, searchable && search, paging), body);
}
