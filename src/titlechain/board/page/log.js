// The title file's sources and its log.

import { fileUrl, get } from "./api.js";
import { decide } from "./deciding.js";
import { button, h } from "./dom.js";
import { openPanel } from "./panel.js";

const table = (title, headings, rows, note) =>
  h(
    "section.table",
    h("header", h("h2", title)),
    h(
      "div.scroll",
      h(
        "table.grid",
        { "aria-label": title },
        h("thead", h("tr", headings.map((heading) => h("th", { scope: "col" }, heading)))),
        h("tbody", rows),
      ),
    ),
    note && h("p.note", note),
  );

const digest = (hash) => h("td.short", h("code", { title: hash }, hash.slice(0, 12)));

const recordRow = ({ number, hash, at, by, summary, decision, reason, status, in_force: inForce }) =>
  h(
    status && !inForce ? "tr.superseded" : "tr",
    h("td.number", String(number)),
    h("td.short", at.slice(0, 16).replace("T", " ")),
    h("td", by),
    h("td.long", decision && h("strong", `${decision} `), summary, reason && h("div.printed", `Reason: ${reason}`)),
    digest(hash),
    h("td.short", inForce ? button("small", "Withdraw", () => decide("withdraw", { decision })) : status),
  );

export async function logSections() {
  const { head, sources, records } = await get(fileUrl("log"));
  const sourceRow = ({ number, name, size, sha256, set_aside_by: setAsideBy }) =>
    h(
      setAsideBy ? "tr.superseded" : "tr",
      h("td", button("value", name, () => openPanel({ source: name }))),
      h("td.short", size),
      digest(sha256),
      h("td.short", h("a", { href: fileUrl(`sources/${number}`), download: "" }, "Download")),
      h(
        "td.short",
        setAsideBy
          ? `set aside by ${setAsideBy}`
          : button("small", "Set aside", () => decide("remove-source", { source: name })),
      ),
    );
  const headings = ["No.", "When", "By", "Event", "Hash", "Status"];
  return [
    table("Log", headings, records.toReversed().map(recordRow), ["Head: ", h("code", head)]),
    table("Sources", ["File", "Size", "SHA-256", "Original", "Status"], sources.map(sourceRow)),
  ];
}
