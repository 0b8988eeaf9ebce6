// The page of an exercise: the editor, its draft, and handing in without leaving the page.
// It needs site.js and editor.js. The text box stays in the form, and holds what the editor shows.
"use strict";

const byId = (id) => document.getElementById(id);

// Gives the editor in place of the text box, or else the text box dressed as one.
function openEditor(box, onChange) {
  // Without these, CodeMirror could not style itself under the content security policy.
  if (!window.judgeEditor || !document.adoptedStyleSheets) {
    box.addEventListener("input", () => onChange(box.value));
    return { replace: onChange, mark() {}, focus: () => box.focus() };
  }
  const [label] = box.labels;
  byId("editor").hidden = byId("editor-keys").hidden = false;
  box.hidden = true;
  const editor = judgeEditor.open(byId("editor"), {
    code: box.value,
    label: `${label.textContent}. ${byId("editor-keys").textContent}`,
    onChange,
    onHandIn: () => box.form.requestSubmit(),
  });
  label.addEventListener("click", editor.focus);
  return editor;
}

function setUpCode(form) {
  const { code: box, file } = form.elements;
  const draftNote = byId("draft");
  const draftKey = `draft ${form.dataset.exercise}`;
  // The code of the attempt on this page, or the starter code. Anything else is a draft.
  const savedCode = () => byId("saved-code").defaultValue;
  // A tab that was left open must neither read nor overwrite the next user's draft.
  const isOurs = () => inBrowser.get("user") === document.body.dataset.user;
  const showChoice = () => form.classList.toggle("site-file-chosen", file.files.length > 0);

  function edited(code) {
    box.value = code;
    file.value = ""; // a file outranks the editor, so what was touched last is handed in
    showChoice();
    const isDraft = code !== savedCode();
    let isKept = false;
    if (isOurs() && isDraft) isKept = inBrowser.set(draftKey, code);
    else if (isOurs()) inBrowser.remove(draftKey);
    draftNote.hidden = !isDraft;
    draftNote.firstElementChild.textContent = isKept ? form.dataset.kept : form.dataset.unsent;
  }

  function show(code) {
    if (code === box.value) edited(code);
    else editor.replace(code);
  }

  // Line numbers mean nothing in other code than what was graded.
  function markFaults() {
    if (box.value === savedCode()) editor.mark(JSON.parse(byId("saved-code").dataset.faults));
  }

  let lastSaved = savedCode();
  box.value = lastSaved; // a browser may have filled in what the box held before a reload
  const editor = openEditor(box, edited);
  const draft = isOurs() ? inBrowser.get(draftKey) : null;
  if (typeof draft === "string") show(draft);
  markFaults();

  file.addEventListener("change", showChoice);
  draftNote.querySelector("button").addEventListener("click", () => {
    show(savedCode());
    markFaults();
    editor.focus();
  });
  // Signing out in one tab takes the code off the screen in the others.
  addEventListener("storage", () => isOurs() || location.reload());
  form.addEventListener("handed-in", ({ detail: code }) => {
    if (isOurs() && inBrowser.get(draftKey) === code) inBrowser.remove(draftKey);
    showChoice();
  });
  document.addEventListener("refreshed", () => {
    if (savedCode() !== lastSaved) {
      // A file that was handed in takes the place of the code before it, but never of a draft.
      const hasDraft = box.value !== lastSaved;
      lastSaved = savedCode();
      show(hasDraft ? box.value : lastSaved);
    }
    markFaults();
  });
}

// Gives the id of the new attempt, or says on the page why there is none.
async function send(form) {
  const { file } = form.elements;
  const complaint = form.querySelector("[role=alert]");
  const body = new FormData(form);
  let why = form.dataset.changed;
  complaint.hidden = true;
  try {
    // A browser refuses to read a file that was saved again after it was chosen.
    for (const each of file.files) await each.slice(0, 1).arrayBuffer();
    why = form.dataset.offline;
    const response = await fetch(form.dataset.api, { method: "POST", body });
    if (response.status === 413) why = form.dataset.large; // a proxy says so without JSON
    const answer = await response.json();
    if (response.ok) return answer.id;
    why = response.status === 401 ? form.dataset.signedOut : answer.detail;
  } catch {
    if (why === form.dataset.changed) file.value = "";
  }
  complaint.textContent = why;
  complaint.hidden = false;
}

async function handIn(form) {
  const { code, file } = form.elements;
  const typed = file.files.length ? undefined : code?.value;
  const id = await send(form);
  if (!id) return;
  file.value = "";
  form.dispatchEvent(new CustomEvent("handed-in", { detail: typed }));
  history.replaceState(null, "", form.dataset.result + id);
  await refresh().catch(() => location.reload());
  const { top } = byId("result").getBoundingClientRect();
  if (top < 0 || top > innerHeight - 80) byId("result").scrollIntoView();
  keepCurrent();
}

function setUpForm(form) {
  if (form.elements.code) setUpCode(form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (form.getAttribute("aria-busy") === "true") return;
    const question = form.querySelector("[data-confirm]")?.dataset.confirm;
    if (question && !confirm(question)) return;
    form.setAttribute("aria-busy", "true"); // a disabled button would lose the keyboard's place
    handIn(form).finally(() => form.setAttribute("aria-busy", "false"));
  });
  let explaining = document.querySelector(".site-explaining");
  form.addEventListener("handed-in", () => (explaining = null));
  document.addEventListener("refreshed", () => {
    const verdict = document.querySelector("#result .verdict, #result .site-waiting");
    const note = byId("explanation")?.innerText ?? explaining?.dataset.ready;
    byId("spoken").textContent = [verdict?.textContent, note].filter(Boolean).join(". ");
    explaining = document.querySelector(".site-explaining");
  });
}

setUpForm(byId("hand-in"));
