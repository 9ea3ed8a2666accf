// One tract's page: its verdict, its tools and its tabs.

import { fileUrl, get, tractUrl } from "./api.js";
import { askSections } from "./ask.js";
import { auditSections } from "./audit.js";
import { offerButton } from "./deciding.js";
import { button, byId, h, latest, redraw } from "./dom.js";
import { flowchartSection } from "./flowchart.js";
import { logSections } from "./log.js";
import { verdictBadge } from "./messages.js";
import { modelSections } from "./model.js";
import { openPanel } from "./panel.js";
import { readingSections } from "./reading.js";
import { requirementsSection } from "./requirements.js";
import { address, go, route, state } from "./state.js";
import { tableSection } from "./tables.js";

const newest = latest();
const tables = (...names) => names.map((name) => tableSection(name));
const tool = (label, kind, values) => offerButton({ kind, label, values });

const TABS = {
  review: { label: "Review", count: "requirements", sections: () => [requirementsSection(), ...tables("ownership", "claims")] },
  ownership: { label: "Ownership", sections: () => tables("ownership", "claims", "revenue", "encumbrances") },
  flowchart: { label: "Flowchart", sections: () => [flowchartSection()] },
  runsheet: { label: "Runsheet", count: "entries", sections: () => [tableSection("runsheet", tool("Add an entry", "add-entry"))] },
  chain: { label: "Chain", sections: () => tables("chain") },
  findings: {
    label: "Findings",
    sections: (overview) => [
      facts(overview),
      tableSection("joins", tool("Join two names", "same-party"), tool("Keep two apart", "keep-apart")),
      tableSection("findings"),
    ],
  },
  log: { label: "Decisions", count: "decisions", sections: () => [logSections()] },
  reading: { label: "Reading", sections: () => [readingSections()] },
  ask: { label: "Ask", sections: () => [askSections()] },
  audit: { label: "Audit", sections: () => [auditSections()] },
  model: { label: "Model", sections: () => [modelSections()] },
};

export const tabNames = () => Object.keys(TABS).filter((name) => name !== "model" || state.board.model);

const REPORTS = {
  pdf: "Report (PDF)",
  xlsx: "Workbook (Excel)",
  html: "Report (web page)",
  csv: "Owners and revenue (CSV)",
  svg: "Flowchart (SVG)",
  json: "Result (JSON)",
};

const facts = (overview) =>
  h(
    "section.table",
    h("header", h("h2", "Scope"), tool("Correct the header", "correct", { entry: "header" })),
    h(
      "dl.facts",
      overview.facts.map(({ label, value, spans }) =>
        h("div", h("dt", label), h("dd", spans.length ? button("value", value, () => openPanel({ spans })) : value)),
      ),
    ),
  );

function downloads() {
  const link = (href, label) => h("a", { href, download: "", onclick: () => (menu.open = false) }, label);
  const reports = Object.entries(REPORTS).map(([ending, label]) => link(tractUrl(`/report.${ending}`), label));
  const menu = h(
    "details.menu",
    { onfocusout: ({ relatedTarget }) => relatedTarget && !menu.contains(relatedTarget) && (menu.open = false) },
    h("summary", { "data-key": "download" }, "Download"),
    h("div", reports, link(fileUrl("copy"), "Title file")),
  );
  return menu;
}

function asOf({ as_of: day }) {
  const field = h("input", { name: "day", value: day, placeholder: "Today", size: 10, "data-key": "as-of" });
  const apply = (event) => {
    event.preventDefault();
    go({ ...route(), as_of: field.value.trim() });
  };
  const title = "A date such as 1975-06-30, then Enter";
  return h("form.as-of", { onsubmit: apply, onchange: apply, title }, h("label", "As of ", field));
}

function parts({ parts: names, part }) {
  if (names.length < 2) return null;
  const options = names.map((name, value) => h("option", { value, selected: value === part }, name));
  const onchange = ({ target }) => go({ ...route(), part: target.value });
  return h("select", { onchange, "aria-label": "Part of the land", "data-key": "part" }, options);
}

function notices({ as_of: day, unknown_headings: headings, unknown_labels: labels }) {
  const offers = [
    ...headings.map((heading) => tool(`Column “${heading}”`, "map-column", { heading })),
    ...labels.map((printed) => tool(`Label “${printed}”`, "map-label", { printed })),
  ];
  const today = h("a", { href: address({ ...route(), as_of: "" }) }, "Back to today");
  return [
    day && h("p.notice", `Everything here is as it stood on ${day}. `, today),
    offers.length > 0 && h("p.notice", "Not understood. Say what each is: ", offers),
  ];
}

function tabs(current, counts) {
  const tab = (name, { label, count }) =>
    h(
      "a",
      { href: address({ ...route(), tab: name }), "aria-current": name === current && "page", "data-key": name },
      label,
      counts[count] > 0 && h("span.count", counts[count].toLocaleString("en-US")),
    );
  return h("nav.tabs", { "aria-label": "Views of the tract" }, tabNames().map((name) => tab(name, TABS[name])));
}

async function loaded(current) {
  const overview = await get(tractUrl());
  return [overview, await Promise.all(TABS[current].sections(overview))];
}

export async function showTract() {
  const current = tabNames().includes(route().tab) ? route().tab : "review";
  const [overview, sections] = await newest(loaded(current));
  if (!route().record) return;
  state.overview = overview;
  document.title = `${overview.verdict} · ${overview.name} · titlechain`;
  redraw(
    byId("main"),
    h(
      "header.tract",
      h(
        "div.identity",
        h("h1", { title: overview.name }, overview.name),
        h("div.tools", parts(overview), asOf(overview), downloads()),
      ),
      h("p.result", verdictBadge(overview.verdict, overview.verdict_label), " ", overview.sentence),
      tabs(current, overview.counts),
    ),
    h("div.content", notices(overview), sections),
  );
}

// A title file with no tract still has its documents to read, and a log that can restore a source.
export async function showFile({ file, head }) {
  const sections = await Promise.all([readingSections(), logSections()]);
  state.overview = { head };
  redraw(byId("main"), h("header.tract", h("div.identity", h("h1", file))), h("div.content", sections));
}
