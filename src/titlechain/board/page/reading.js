// A source to read. A sentence whose triples passed is highlighted, and a click opens their cards.

import { fileUrl, get, post } from "./api.js";
import { button, h, pager } from "./dom.js";
import { openPanel } from "./panel.js";
import { go, route, state } from "./state.js";
import { finished } from "./uploads.js";

const LOOKS = { pass: "CLEAN", flag: "Hold", fail: "Break" };
const SCORES = { direction_correct: "Direction", claim_supported: "Claim", scope_preserved: "Scope" };

function card({ id, effect, subject, predicate, target, qualifiers, qualifier_kinds: kinds, quantities, scores, verdict, reasons }) {
  const fact = (name, value) => h("div", h("dt", name), h("dd", value));
  const scored = Object.entries(SCORES).map(([key, name]) => `${name} ${scores[key].toFixed(2)}`);
  return h(
    `article.card.triple.${LOOKS[verdict]}`,
    h("header", h("span.number", id), h("h3", effect), h("span.severity", verdict), h("span.cited", scored.join(" · "))),
    h("p", subject || "(no subject)", " → ", h("strong", predicate), target && ` → ${target}`),
    h(
      "dl",
      qualifiers.map((text, index) => fact(kinds[index], text)),
      quantities.length > 0 && fact("quantities", quantities.map(({ text }) => text).join("; ")),
    ),
    reasons.length > 0 && h("p.problem", `Why: ${reasons.join("; ")}.`),
  );
}

function sentence(text, triples) {
  if (!triples.length) return text;
  const open = ({ currentTarget }) => {
    document.querySelector(".reading .open")?.classList.remove("open");
    currentTarget.classList.add("open");
    const spans = triples.flatMap(({ evidence }) => Object.values(evidence).flat());
    return openPanel({ title: triples.length > 1 ? `${triples.length} triples` : "Triple", body: triples.map(card), spans });
  };
  const onkeydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), open(event));
  const passed = triples.every(({ verdict }) => verdict === "pass");
  return h(passed ? "mark" : "span.doubted", { role: "button", tabindex: 0, onclick: open, onkeydown }, text);
}

function offerTheParser() {
  const fetchIt = async ({ target }) => {
    target.disabled = true;
    try {
      await finished(await post("/api/parser", {}));
    } finally {
      await state.refresh();
    }
  };
  return h(
    "article.card.Other",
    h("p", "Reading clauses needs spaCy's English model, which is not on this machine yet."),
    h("p.action", "It is 13 MB, is fetched once from conda-forge, and is checked against its checksum. Nothing is sent."),
    h("div.offers", button("primary", "Fetch the model", fetchIt)),
  );
}

const uncoveredRow = ({ predicate, why, sentence: words, evidence: spans }) =>
  h("li", button("chip", predicate, () => openPanel({ spans })), ` ${why}: `, h("q", words.length > 160 ? `${words.slice(0, 160)}…` : words));

export async function readingSections() {
  const { record, source = "", offset = 0 } = route();
  const view = await get(fileUrl(`reading?${new URLSearchParams({ ...(record && { record }), source, offset })}`));
  if (!view.source) return null;
  if (!view.parser) return offerTheParser();
  const options = view.sources.map((name) => h("option", { value: name, selected: name === view.source }, name));
  const onchange = ({ target }) => go({ ...route(), source: target.value, offset: "" });
  const block = ({ heading, segments }) =>
    h(heading ? "h3" : "p", segments.map(([text, ids]) => sentence(text, ids.map((id) => view.triples[id]))));
  return [
    h(
      "section.table",
      h(
        "header",
        h("h2", view.sources.length > 1 ? h("select", { onchange, "aria-label": "Source", "data-key": "source" }, options) : view.source),
        h("span.cited", view.summary),
        pager(view.paging, (to) => go({ ...route(), offset: to })),
      ),
      view.holds.map(({ why, next_step: step }) => h("p.notice", `${why} ${step}`)),
      h("div.reading", view.blocks.map(block)),
      h("p.note", "Highlighted: its triples passed. Underlined: one was flagged or failed. Plain: no triple was read there."),
    ),
    view.uncovered.length > 0 &&
      h("section.table", h("header", h("h2", "Not covered by any triple")), h("ul.uncovered", view.uncovered.map(uncoveredRow))),
  ];
}
