// A model's second opinion. Nothing is sent until its button is pressed.

import { get, post, tractUrl } from "./api.js";
import { button, h } from "./dom.js";
import { state } from "./state.js";
import { tableFrom } from "./tables.js";
import { finished } from "./uploads.js";

let everything = false;

async function ask({ target }) {
  target.disabled = true;
  try {
    await finished(await post(tractUrl("/model"), {}));
  } finally {
    await state.refresh();
  }
}

function toggle() {
  everything = !everything;
  return state.refresh();
}

export async function modelSections() {
  const { asked, replies, usage, faults } = await get(tractUrl("/model", { limit: 1 }));
  const offer = h(
    "article.card.Other",
    h("p", "Asking sends the text of this tract's sources to ", h("strong", state.board.model), "."),
    h("p.action", "Its answer is checked against the source and shown here. Only your decisions change the result."),
    asked && !replies && h("p.action", "The rules held nothing here, so nothing was sent."),
    usage && h("p.action", `Last asked: ${usage}`),
    (faults ?? []).map((fault) => h("p.problem", `The model gave no reading: ${fault}.`)),
    h("div.offers", button("primary", asked ? "Ask again" : "Ask the model", ask)),
  );
  if (!replies) return [offer];
  const shown = button("small", everything ? "Only differences" : "Every value", toggle);
  return [
    offer,
    await tableFrom("model", "/model", { everything }, shown),
    h("details.replies", h("summary", "The replies as they came"), replies.map((text) => h("pre", text))),
  ];
}
