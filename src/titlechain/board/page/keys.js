// Keyboard shortcuts.

import { openDialog } from "./dialog.js";
import { byId, h } from "./dom.js";
import { clearMessages } from "./messages.js";
import { closePanel } from "./panel.js";
import { go, route } from "./state.js";
import { tabNames } from "./tract.js";
import { allTracts, isOpen, placeOf } from "./tracts.js";

const HELP = {
  "1, 2, 3…": "The tract's tabs",
  "j and k": "The next and the previous tract",
  a: "Add files",
  "/": "Find in the table, or find a tract",
  Arrows: "Move within a table",
  Enter: "Open the source of a value",
  Escape: "Close the dialog, the notice or the source",
  "?": "This list",
};

export function showKeys() {
  const rows = Object.entries(HELP).map(([key, effect]) => h("div", h("dt", h("kbd", key)), h("dd", effect)));
  openDialog({ title: "Keys", content: h("dl.facts.keys", rows) });
}

function step(by) {
  const tracts = allTracts();
  const next = tracts[tracts.findIndex(isOpen) + by];
  if (next) go(placeOf(next));
}

function escape() {
  const menu = document.querySelector("details.menu[open]");
  if (menu) menu.open = false;
  else if (document.body.classList.contains("choosing")) document.body.classList.remove("choosing");
  else if (byId("messages").hasChildNodes()) clearMessages();
  else closePanel();
}

const ACTIONS = {
  j: () => step(1),
  k: () => step(-1),
  a: () => byId("picker").click(),
  "/": () => (document.querySelector("input.find") ?? byId("find-tract")).focus(),
  "?": showKeys,
};

export function onKey(event) {
  if (document.querySelector("dialog") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") return escape();
  if (event.target.matches("input, textarea, select")) return;
  const tab = route().record && /^[1-9]$/.test(event.key) && tabNames()[event.key - 1];
  const action = tab ? () => go({ ...route(), tab }) : ACTIONS[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}
