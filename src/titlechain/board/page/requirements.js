// The open requirements as cards, each with the ways to settle it.

import { get, tractUrl } from "./api.js";
import { offerButton } from "./deciding.js";
import { button, h, pager, redraw } from "./dom.js";
import { entryLink, openPanel } from "./panel.js";

function card({ id, severity, kind, title, problem, action, entries, spans, offers }) {
  const links = entries.map(({ entry, field }) => entryLink(entry, field, spans));
  const between = kind === "Break" && links.length === 2;
  const source = () => openPanel({ ...entries.at(-1), spans });
  return h(
    `article.card.${kind ?? "Other"}`,
    { "aria-label": `${id} ${title}` },
    h(
      "header",
      h("span.number", id),
      h("span.severity", kind ?? severity),
      h("h3", title),
      h("span.cited", between ? ["between ", links[0], " and ", links[1]] : links),
      (entries.length > 0 || spans.length > 0) && button("link", "Show source", source),
    ),
    h("p", problem),
    h("p.action", action),
    h("div.offers", offers.map((offer) => offerButton(offer))),
  );
}

export async function requirementsSection() {
  const section = h("section.requirements");
  async function load(offset) {
    const { rows, paging } = await get(tractUrl("/requirements", { offset }));
    const none = h("p.settled", "No requirement is open.");
    redraw(section, pager(paging, load), rows.length ? rows.map(card) : none);
  }
  await load(0);
  return section;
}
