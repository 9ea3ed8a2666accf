// Sending files to the board, and following the work on them.

import { poll, post, postForm } from "./api.js";
import { openDialog, option, select } from "./dialog.js";
import { button, byId, fill, h } from "./dom.js";
import { changesOf, clearMessages, notify } from "./messages.js";
import { examiner, go, route, state } from "./state.js";

const followed = new Set();
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

function progress({ subject, state: step, done, total }) {
  const scanning = done < total;
  const pages = scanning ? `: ${done} of ${total} scanned pages` : "";
  const bar = h("progress", scanning ? { value: done, max: total } : {});
  return [bar, `${step === "waiting" ? "Waiting to read" : "Reading"} ${subject}${pages}`];
}

export async function finished(job) {
  followed.add(job.id);
  const line = byId("jobs").appendChild(h("div"));
  try {
    while (job.state === "waiting" || job.state === "running") {
      fill(line, progress(job));
      await pause(250);
      job = await poll(`/api/jobs/${job.id}`);
    }
  } finally {
    line.remove();
  }
  if (job.error) throw new Error(job.error);
  return job.result;
}

export async function follow(job, resend, goThere = Boolean(resend)) {
  if (followed.has(job.id)) return;
  const result = await finished(job);
  await (result ? report(result, resend, goThere) : state.refresh());
}

async function report({ file, record, added, already, refused, changes }, resend, goThere) {
  const unmapped = resend ? refused.filter(({ headings }) => headings.length) : [];
  const failed = refused.filter((one) => !unmapped.includes(one));
  const continued = changes.some((change) => change.verdict_before);
  const here = route().file === file && route().record === String(record);
  const keep = () => resend(failed.map(({ name }) => name), {}, { documents: "yes" });
  const offer = resend && button("small", "Keep as a document to read", keep);
  if (failed.length) notify("error", "Not added", [failed.map(({ message }) => h("p", { role: "alert" }, message)), offer]);
  if (continued) notify("done", `Added ${added.length > 3 ? `${added.length} files` : added.join(", ")}`, changesOf(changes));
  else if (already.length && resend) notify("done", "Already here", h("p", already.join(", ")));
  await state.refresh();
  if (record && !here && !document.querySelector("dialog") && (goThere || !route().record)) go({ file, record });
  if (resend && file && !record && added.length) go({ ...(route().file === file && route()), file, tab: "reading", source: added[0] });
  if (unmapped.length) askColumns(unmapped, resend);
}

function askColumns(unmapped, resend) {
  const headings = [...new Set(unmapped.flatMap((one) => one.headings))];
  const names = unmapped.map(({ name }) => name);
  openDialog({
    title: "Which column is which?",
    content: [
      h("p.hint", `These headings in ${names.join(", ")} are not understood. A grantor and a grantee are needed.`),
      h("div.pair", headings.map((heading, n) => select(heading, `column-${n}`, state.board.column_fields, "", { required: false }))),
    ],
    action: "Read the file",
    submit(data) {
      const chosen = headings.map((heading, n) => [heading, data.get(`column-${n}`)]);
      resend(names, Object.fromEntries(chosen.filter(([, field]) => field)));
    },
  });
}

// Each of `files` is {name, file}, since a file from a folder is named by its path in it.
async function send(files, place, columns = {}) {
  const form = new FormData();
  for (const { name, file } of files) form.append("files", file, name);
  for (const [field, value] of Object.entries(place)) form.append(field, value);
  form.append("columns", JSON.stringify(columns));
  form.append("by", examiner());
  clearMessages();
  const resend = (names, mapped, more = {}) => {
    const again = files.filter(({ name }) => names.includes(name));
    send(again.length ? again : files, { ...place, ...more }, { ...columns, ...mapped });
  };
  await follow(await postForm("/api/uploads", form), resend);
}

export function addFiles(files) {
  const limit = state.board.upload_limit;
  if (!files.length) return;
  if (files.reduce((bytes, { file }) => bytes + file.size, 0) > limit.bytes) {
    throw new Error(`These files are over the limit of ${limit.text}. Add fewer at a time.`);
  }
  const { file, record } = route();
  if (!record || files.every(({ name }) => /\.title$/i.test(name))) return send(files, {});
  openDialog({
    title: `Add ${files.length > 1 ? `${files.length} files` : files[0].name}`,
    content: [
      option("radio", "to", "this", `Continue ${state.overview.name}`, true),
      option("radio", "to", "new", "Examine as a new tract"),
    ],
    action: "Add",
    submit: (data) => void send(files, data.get("to") === "this" ? { file, record } : {}),
  });
}

async function filesIn(entry) {
  if (entry.name.startsWith(".") || /^(~\$|thumbs\.db$|desktop\.ini$)/i.test(entry.name)) return [];
  const called = (method) => new Promise((done, failed) => method(done, failed));
  if (entry.isFile) return [{ name: entry.fullPath.slice(1), file: await called(entry.file.bind(entry)) }];
  const reader = entry.createReader();
  const children = [];
  for (let batch; (batch = await called(reader.readEntries.bind(reader))).length; ) children.push(...batch);
  children.sort((one, other) => one.name.localeCompare(other.name));
  return (await Promise.all(children.map(filesIn))).flat();
}

export const named = (files) => [...files].map((file) => ({ name: file.name, file }));

export async function dropped({ items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  await addFiles(entries.length ? (await Promise.all(entries.map(filesIn))).flat() : named(files));
}

export async function openExamples() {
  await Promise.all((await post("/api/examples", {})).map((job) => follow(job)));
}
