// The flowchart that the server draws. Its boxes and arrows open their instruments.

import { get, tractUrl } from "./api.js";
import { h, pager, redraw } from "./dom.js";
import { openPanel } from "./panel.js";

const drawing = (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;

function interactive(svg) {
  for (const box of svg.querySelectorAll("rect[data-entry]")) {
    box.setAttribute("tabindex", "0");
    box.setAttribute("role", "button");
    box.setAttribute("aria-label", `Open ${box.dataset.entry}`);
  }
  const open = ({ target }) => target.dataset.entry && openPanel({ entry: target.dataset.entry });
  const onkeydown = (event) => event.key === "Enter" && open(event);
  return h("figure.chart", { onclick: open, onkeydown }, svg);
}

export async function flowchartSection() {
  const section = h("section.flowchart");
  async function load(offset) {
    const { key, svg, paging } = await get(tractUrl("/flowchart", { offset }));
    const chart = svg ? interactive(drawing(svg)) : h("p.note", "No share moves in this record.");
    redraw(section, h("header", h("figure.key", drawing(key)), pager(paging, load)), chart);
  }
  await load(0);
  return section;
}
