// The panel beside the tract: an entry or a share, above the source that it was read from.

import { get, tractUrl } from "./api.js";
import { decide, offerButton } from "./deciding.js";
import { button, byId, decidedBadge, fill, h, latest, redraw } from "./dom.js";
import { showExcerpt } from "./excerpt.js";

const newest = latest();
const excerpt = h("section.excerpt");
let shown = null;
let opener = null;

export function closePanel() {
  const hadFocus = byId("panel").contains(document.activeElement);
  shown = null;
  byId("panel").hidden = true;
  if (hadFocus) (opener?.isConnected ? opener : byId("main")).focus();
}

export const refreshPanel = () => shown && draw(shown).catch(closePanel);

// `what` is {entry, field}, {party}, {spans} or {source}; an entry may bring spans of its own,
// and spans a title and a body.
export async function openPanel(what) {
  if (!byId("panel").contains(document.activeElement)) opener = document.activeElement;
  await draw(what);
  if (!byId("panel").contains(document.activeElement)) byId("panel").focus();
  opener?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

export const entryLink = (entry, field, spans) =>
  button("chip", entry, () => openPanel({ entry, field, spans }), { title: `Open ${entry} in its source` });

async function draw(what) {
  const view = what.entry ? entryView : what.party ? partyView : sourceView;
  const { title, body, spans } = await newest(view(what));
  shown = what;
  const panel = byId("panel");
  panel.hidden = false;
  const close = button("close", "×", closePanel, { "aria-label": "Close the source" });
  redraw(panel, h("header", h("h2", title), close), body && h("section.details", body), excerpt);
  panel.querySelector(".details .chosen")?.scrollIntoView({ block: "nearest" });
  if (spans.length || what.source) await showExcerpt(excerpt, { spans, source: what.source ?? "" });
  else fill(excerpt, h("p.empty", "No source prints this."));
}

const sourceView = async ({ title = "Source", body, spans = [] }) => ({ title, body, spans });

async function entryView({ entry, field, spans }) {
  const view = await get(tractUrl(`/entries/${encodeURIComponent(entry)}`));
  const chosen = view.fields.find((one) => one.field === field && one.spans.length);
  const row = (one) =>
    h(
      one.field === field ? "tr.chosen" : "tr",
      h("th", { scope: "row" }, one.name),
      h(
        "td",
        button("value", one.text || "—", () => openPanel({ entry, field: one.field }), { "data-key": one.field }),
        decidedBadge(one.decided),
        one.decided && h("div.printed", one.printed ? `Printed: ${one.printed}` : "Blank in the source"),
      ),
      h(
        "td",
        button("link", "Correct", () => decide("correct", { entry, field: one.field, value: one.text }), {
          "aria-label": `Correct the ${one.name.toLowerCase()}`,
        }),
      ),
    );
  return {
    title: [`${entry} ${view.label}`, decidedBadge(view.decided)],
    body: [
      h("p.effect", view.effect),
      h("table.fields", view.fields.map(row)),
      h("div.offers", view.offers.map((offer) => offerButton(offer))),
    ],
    spans: spans?.length ? spans : (chosen?.spans ?? view.fields.flatMap((one) => one.spans)),
  };
}

async function partyView({ party }) {
  const { steps, sums, spans, left_out: leftOut } = await get(tractUrl("/trace", { party }));
  const step = ({ entry, text, arithmetic }) =>
    h("li", entry && entryLink(entry), ` ${text}`, arithmetic && h("div.printed", arithmetic));
  return {
    title: party,
    body: [
      sums.map((sum) => h("p.sum", sum)),
      leftOut > 0 && h("p.printed", `${leftOut} earlier steps are on the Chain tab.`),
      h("ol.steps", steps.map(step)),
    ],
    spans,
  };
}
