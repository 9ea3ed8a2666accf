// Starts the page, and keeps it in step with the address and the title files.

import { poll } from "./api.js";
import { byId, fill } from "./dom.js";
import { onKey, showKeys } from "./keys.js";
import { clearMessages, showError } from "./messages.js";
import { closePanel, refreshPanel } from "./panel.js";
import { address, route, state } from "./state.js";
import { forgetTablePlaces } from "./tables.js";
import { showFile, showTract } from "./tract.js";
import { allTracts, placeOf, showTracts, showWelcome } from "./tracts.js";
import { addFiles, dropped, follow, named } from "./uploads.js";

const LOOK_AGAIN_MILLISECONDS = 4000;
const heads = (board) => JSON.stringify(board.files.map(({ file, head }) => [file, head]));
let shown = {};

async function show() {
  const place = route();
  const file = state.board.files.find((one) => one.file === place.file && one.head);
  const exists = file?.tracts.some((tract) => String(tract.record) === place.record);
  if (place.file && !exists && (place.record || !file)) {
    history.replaceState(null, "", address(file ? { file: file.file } : {}));
    return show();
  }
  if (place.file !== shown.file || place.record !== shown.record) {
    closePanel();
    forgetTablePlaces();
  }
  document.body.classList.remove("choosing");
  showTracts();
  const scrolled = address(place) === address(shown) ? byId("main").querySelector(".content")?.scrollTop : 0;
  try {
    await (exists ? showTract() : file ? showFile(file) : showWelcome());
  } catch (error) {
    // A decision, or another date, can put the parts of a divided tract together again.
    if (error.status === 404 && Number(place.part) > 0) {
      history.replaceState(null, "", address({ ...place, part: 0 }));
      return show();
    }
    if (!place.as_of || error.status !== 422) throw error;
    history.replaceState(null, "", address({ ...place, as_of: shown.as_of === place.as_of ? "" : shown.as_of }));
    showError(error);
    return show();
  }
  shown = place;
  byId("main").querySelector(".content")?.scrollTo(0, scrolled);
  await refreshPanel();
}

state.refresh = async () => {
  state.board = await poll("/api/board");
  await show();
};

// Another window, or the command line, may have written to a title file.
async function lookAgain() {
  const idle = !document.hidden && !document.querySelector("dialog");
  const board = idle ? await poll("/api/board").catch(() => null) : null;
  setTimeout(lookAgain, LOOK_AGAIN_MILLISECONDS);
  if (board && heads(board) !== heads(state.board) && !document.querySelector("dialog")) await state.refresh();
}

function acceptDrops() {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    byId("drop").hidden = false;
  });
  byId("drop").addEventListener("dragleave", () => (byId("drop").hidden = true));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    byId("drop").hidden = true;
    dropped(event.dataTransfer);
  });
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  showError(event.reason);
});
state.board = await poll("/api/board");
addEventListener("hashchange", () => {
  clearMessages(".failure");
  show();
});
addEventListener("keydown", onKey);
addEventListener("click", ({ target }) => {
  const menu = document.querySelector("details.menu[open]");
  if (menu && !menu.contains(target)) menu.open = false;
});
acceptDrops();
byId("skip").onclick = () => byId("main").focus();
byId("keys").onclick = showKeys;
byId("add").onclick = () => byId("picker").click();
byId("show-tracts").onclick = () => document.body.classList.toggle("choosing");
byId("find-tract").oninput = showTracts;
byId("picker").onchange = async ({ target }) => {
  const files = named(target.files);
  target.value = "";
  await addFiles(files);
};
fill(byId("notice"), state.board.notice);
const asked = Boolean(route().file);
if (!asked && allTracts().length) history.replaceState(null, "", address(placeOf(allTracts()[0])));
setTimeout(lookAgain, LOOK_AGAIN_MILLISECONDS);
for (const job of state.board.jobs) {
  // The files named on the command line are the first job, and may have failed already.
  const unseen = job.id === 1 && !sessionStorage.getItem("opened");
  if (unseen || job.state === "waiting" || job.state === "running") follow(job, null, unseen && !asked);
}
sessionStorage.setItem("opened", "yes");
show();
