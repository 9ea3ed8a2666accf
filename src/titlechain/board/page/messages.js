// Notices of what changed or went wrong. They stay until dismissed or replaced.

import { button, byId, fill, h } from "./dom.js";

export const clearMessages = () => fill(byId("messages"));

export function notify(look, title, ...content) {
  const close = button("close", "×", () => message.remove(), { "aria-label": "Dismiss" });
  const message = h(`section.message.${look}`, close, h("h2", title), content);
  byId("messages").append(message);
  return message;
}

export function showError(error) {
  const shown = [...byId("messages").querySelectorAll(".error p")];
  if (shown.some((line) => line.textContent === error.message)) return;
  notify("error", "That did not work", h("p", { role: "alert" }, error.message));
}

export const verdictBadge = (verdict, label = verdict) => h(`span.verdict.${verdict}`, label);

export function changesOf(changes) {
  if (!changes.length) return h("p", "No verdict, requirement or share changed.");
  return changes.map(({ tract, verdict_before: before, verdict, lines }) => [
    h(
      "p",
      before && before !== verdict && [verdictBadge(before), " → "],
      verdict ? verdictBadge(verdict) : "Removed:",
      ` ${tract}`,
    ),
    h("ul", lines.slice(0, 60).map((line) => h("li", line)), lines.length > 60 && h("li", "…")),
  ]);
}
