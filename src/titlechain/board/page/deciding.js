// Opening a decision's form, recording it, and showing what it changed.

import { fileUrl, get, post, tractUrl } from "./api.js";
import { input, openDialog, suggestions } from "./dialog.js";
import { button, h } from "./dom.js";
import { FORMS } from "./forms.js";
import { changesOf, clearMessages, notify } from "./messages.js";
import { examiner, rememberExaminer, route, state } from "./state.js";

const STALE = 409;
let unsentReason = "";

export const offerButton = ({ kind, label, values }, look = "small") =>
  button(look, label, () => decide(kind, values));

async function textsOf(entry) {
  const { fields } = await get(tractUrl(`/entries/${encodeURIComponent(entry)}`));
  return Object.fromEntries(fields.map(({ field, text }) => [field, text]));
}

export async function decide(kind, values = {}) {
  // The head that was on the screen, so that a decision about an outdated view is refused.
  let { head } = state.overview;
  const { part } = state.overview;
  const { record, as_of = "" } = route();
  const choices = record ? await get(tractUrl("/choices")) : { names: [], labels: [] };
  const texts = kind === "correct" && values.entry !== "header" ? await textsOf(values.entry) : {};
  const form = FORMS[kind]({ ...values, texts }, choices);
  const content = [
    form.fields,
    h("hr"),
    input("Reason", "reason", unsentReason, { required: true, placeholder: "Shown on every report" }),
    input("Decided by", "by", examiner(), { required: true }),
    suggestions("names", choices.names),
    suggestions("labels", choices.labels),
  ];
  unsentReason = "";
  async function submit(data) {
    const choice = { kind, ...form.choice(data) };
    const [reason, by] = [data.get("reason"), data.get("by")];
    const where = record ? { record: Number(record), part, as_of } : {};
    rememberExaminer(by);
    try {
      const outcome = await post(fileUrl("decisions"), { choice, reason, by, head, ...where });
      dialog.close();
      clearMessages();
      const { id, summary } = outcome.decision;
      notify("done", `${id} recorded: ${summary}`, changesOf(outcome.changes));
    } catch (error) {
      if (error.status !== STALE) throw error;
      if (!choice.requirement) {
        await state.refresh();
        head = state.overview.head;
        throw error;
      }
      // Requirements may have been renumbered, so this one must be chosen again.
      unsentReason = reason;
      dialog.close();
      notify("error", "The title file has changed", h("p", { role: "alert" }, `${error.message} Your reason is kept.`));
    }
    await state.refresh();
  }
  const dialog = openDialog({ title: form.title, content, action: "Record decision", submit });
}
