// The list of tracts by verdict, and the page shown before any is open.

import { button, byId, h, redraw } from "./dom.js";
import { address, route, state } from "./state.js";
import { openExamples } from "./uploads.js";

const GROUPS = { BROKEN: "Broken", HOLD: "On hold", CLEAN: "Clean" };

export const allTracts = () =>
  Object.keys(GROUPS).flatMap((verdict) =>
    state.board.files.flatMap(({ file, tracts }) =>
      tracts.filter((tract) => tract.verdict === verdict).map((tract) => ({ ...tract, file })),
    ),
  );

export function isOpen({ file, record, part }) {
  const open = route();
  return open.file === file && open.record === String(record) && (open.part ?? "0") === String(part);
}

export const placeOf = ({ file, record, part }) => ({ file, record, part, tab: route().tab });

export function showTracts() {
  const words = byId("find-tract").value.toLowerCase();
  const found = allTracts().filter(({ name, file }) => `${name} ${file}`.toLowerCase().includes(words));
  const names = found.map(({ name }) => name);
  const link = (tract) =>
    h(
      "a",
      {
        href: address(placeOf(tract)),
        "aria-current": isOpen(tract) && "page",
        "data-key": `${tract.file}/${tract.record}/${tract.part}`,
        title: `${tract.name}\n${tract.file}`,
      },
      h("strong", tract.name),
      names.indexOf(tract.name) !== names.lastIndexOf(tract.name) && h("span.file", tract.file),
      h("span", tract.summary, tract.decided && " · decided"),
    );
  const group = ([verdict, label]) => {
    const own = found.filter((tract) => tract.verdict === verdict);
    return own.length > 0 && h(`section.${verdict}`, h("h2", label, h("span.count", String(own.length))), own.map(link));
  };
  const empty = state.board.files.filter(({ head, tracts }) => head && !tracts.length);
  const errors = state.board.files.flatMap(({ errors: own }) => own);
  redraw(
    byId("tract-list"),
    Object.entries(GROUPS).map(group),
    !found.length && h("p.none", words ? "No tract has those words." : "No tracts yet."),
    empty.map(({ file }) => h("a", { href: address({ file }) }, h("strong", file), h("span", "No tracts"))),
    errors.length > 0 && h("section.BROKEN", h("h2", "Not read"), errors.map((error) => h("p.none", error))),
  );
}

export function showWelcome() {
  const { upload_limit: limit, saved_in: savedIn } = state.board;
  document.title = "titlechain";
  redraw(
    byId("main"),
    h(
      "div.welcome",
      h("h1", "Examine a title"),
      h("p", "Drop an abstract, a runsheet or a folder of deeds anywhere on this page."),
      h(
        "div.offers",
        button("primary", "Choose files", () => byId("picker").click()),
        button("", "Open the examples", openExamples),
      ),
      h("p.note", `Text, CSV, Excel, Word, PDF and scans, up to ${limit.text} at a time.`),
      h("p.note", "They stay on this machine. Work is saved as you go, in ", h("code", savedIn)),
    ),
  );
}
