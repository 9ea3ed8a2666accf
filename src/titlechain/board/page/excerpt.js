// A source with some of its words highlighted.

import { fileUrl, post } from "./api.js";
import { button, h, latest, pager, redraw } from "./dom.js";

const newest = latest();
const marked = (segments) => segments.map(([text, isMarked]) => (isMarked ? h("mark", text) : text));

const lines = ({ rows }) =>
  h("table.lines", rows.map((row) => h("tr", h("th", String(row.number)), h("td", marked(row.segments)))));

const cells = ({ rows }) =>
  h(
    "table.cells",
    rows.map((row) =>
      h(
        row.heads ? "tr.heads" : "tr",
        h("th", String(row.number)),
        row.cells.map((segments) => h("td", h("div", marked(segments)))),
      ),
    ),
  );

function page({ number, page: pageNumber, width, height, boxes, source }) {
  const picture = h("img", {
    src: fileUrl(`sources/${number}/pages/${pageNumber}`),
    alt: `Page ${pageNumber} of ${source}`,
  });
  picture.style.aspectRatio = `${width} / ${height}`;
  const marks = boxes.map(({ text, doubtful, ...place }) => {
    const title = doubtful ? `${text} (OCR is unsure)` : text;
    const mark = h(doubtful ? "mark.doubtful" : "mark", { title, role: "img", "aria-label": title });
    Object.assign(mark.style, place);
    return mark;
  });
  return h("div.page", picture, marks);
}

export async function showExcerpt(place, wanted) {
  const view = await newest(post(fileUrl("excerpt"), wanted));
  const again = (changes) => () => showExcerpt(place, { ...wanted, source: view.source, ...changes });
  const sheet = h("div.sheet", { tabindex: 0, "data-key": "sheet" }, { lines, cells, page }[view.kind](view));
  const reveal = () => sheet.querySelector("mark")?.scrollIntoView({ block: "center", inline: "center" });
  const zoom = () => {
    place.classList.toggle("zoomed");
    reveal();
  };
  const others = [
    view.sources.filter((name) => name !== view.source).map((name) => [name, { source: name, start: null }]),
    (view.sheets ?? []).filter((name) => name !== view.sheet).map((name) => [name, { sheet: name, start: 1 }]),
    (view.also_on ?? []).map((start) => [`page ${start}`, { start }]),
  ].flat();
  redraw(
    place,
    h(
      "header",
      h("strong", view.source, view.sheet && `, ${view.sheet}`),
      view.kind === "page" && button("small", "Zoom", zoom),
      pager(view.paging, (start) => again({ start })()),
    ),
    others.length > 0 &&
      h("p.others", "Also: ", others.map(([label, changes]) => button("link", label, again(changes)))),
    sheet,
  );
  reveal();
}
