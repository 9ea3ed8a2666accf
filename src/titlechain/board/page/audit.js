// The drift report: a card for each concept, whose sides open their sources.

import { fileUrl, get, post, postForm, tractUrl } from "./api.js";
import { decide } from "./deciding.js";
import { button, h, pager, redraw } from "./dom.js";
import { showError } from "./messages.js";
import { openPanel } from "./panel.js";
import { examiner, state } from "./state.js";
import { finished } from "./uploads.js";

const PAGE = 25;
const LOOKS = { unresolved: "Break", value_drift: "Break", numbering: "Hold", framing: "Hold" };
const spaced = (name) => name.replaceAll("_", " ");

async function run(started) {
  try {
    await finished(await started);
  } catch (error) {
    showError(error);
  }
  await state.refresh();
}

function keep({ target }) {
  const form = new FormData();
  form.append("document", target.files[0]);
  return run(postForm(fileUrl(`audit/documents?${new URLSearchParams({ by: examiner() })}`), form));
}

const side = ({ quote, spans, deviates, section }, place) =>
  h(
    deviates ? "li.deviates" : "li",
    button("side", [h("span.place", place, section && ` · ${section}`, deviates && " · deviates"), h("q", quote)], () => openPanel({ spans })),
  );

function card(finding, captions) {
  const { id, check, subject, severity, why, sides, fix, options, canonical_source: source } = finding;
  const settle = () => decide("canonical", { concept: subject, options });
  const basis = source ? button("value", captions.canonical, () => openPanel({ spans: source.spans })) : captions.canonical;
  const fact = (name, value) => h("div", h("dt", name), h("dd", value));
  return h(
    `article.card.audit.${LOOKS[severity] ?? "Other"}`,
    { "aria-label": `${id} ${subject}` },
    h("header", h("span.number", id), h("span.severity", spaced(severity)), h("h3", subject), h("span.cited", spaced(check))),
    h("p", why),
    h("ul.sides", sides.map((one, index) => side(one, captions.places[index]))),
    h("dl", fact("Canonical", basis), fact("Fix", fix), fact("Drift", captions.drift)),
    severity === "unresolved" && h("div.offers", button("small", "Decide the value", settle)),
  );
}

function tools({ summary, documents }) {
  const chooser = h("input", { type: "file", hidden: true, onchange: keep, "aria-label": "Document to audit" });
  const kept = (source) =>
    h(
      "li",
      button("value", source, () => openPanel({ source })),
      button("link", "Set aside", () => decide("remove-source", { source }), { "aria-label": `Set aside ${source}` }),
    );
  const ask = () => run(post(tractUrl("/audit/model"), {}));
  return h(
    "section.table.audit-tools",
    h(
      "header",
      h("h2", summary),
      state.board.model && button("small", "Ask the model", ask, { title: `Sends the text to ${state.board.model}` }),
      h("a", { href: tractUrl("/audit/registry.csv"), download: "" }, "Registry (CSV)"),
      button("primary", "Audit an opinion", () => chooser.click()),
      chooser,
    ),
    documents.length > 0
      ? h("ul.kept", { "aria-label": "Documents audited" }, documents.map(kept))
      : h("p.note", "An opinion added here is compared with this tract's instruments, and never changes the chain."),
  );
}

export async function auditSections() {
  const audit = await get(tractUrl("/audit"));
  const { findings, captions } = audit;
  const cards = h("section.requirements");
  function show(offset) {
    const end = Math.min(offset + PAGE, findings.length);
    const paging = {
      previous: offset ? offset - PAGE : null,
      next: end < findings.length ? end : null,
      text: `${offset + 1} to ${end} of ${findings.length}`,
    };
    redraw(cards, pager(paging, show), findings.slice(offset, end).map((one) => card(one, captions[one.id])));
  }
  show(0);
  const unchecked = h(
    "section.table.unchecked",
    h("header", h("h2", "Not checked")),
    h("ul", audit.not_checked.map((note) => h("li", note))),
    h("p.note", audit.notice),
  );
  return [tools(audit), findings.length > 0 && cards, unchecked];
}
