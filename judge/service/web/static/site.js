// Every page works without this. It adds signing in by link, and pages that keep up by themselves.
// work.js, on the pages with an editor, uses what is declared here.
"use strict";

const sleep = (seconds) => new Promise((done) => setTimeout(done, seconds * 1000));

// A browser may refuse storage, or have no room. Then nothing is kept, and all else works.
function shelf(kind) {
  const attempt = (use) => {
    try {
      return use(window[kind]);
    } catch {
      return null;
    }
  };
  const name = (key) => `judge-${document.body.dataset.site} ${key}`;
  return {
    get: (key) => attempt((storage) => JSON.parse(storage.getItem(name(key)))),
    set: (key, value) => attempt((storage) => !storage.setItem(name(key), JSON.stringify(value))),
    remove: (key) => attempt((storage) => storage.removeItem(name(key))),
    clear: () =>
      attempt((storage) => {
        for (const key of Object.keys(storage)) if (key.startsWith(name(""))) storage.removeItem(key);
      }),
  };
}
const inBrowser = shelf("localStorage");
const inTab = shelf("sessionStorage");

// What the browser keeps belongs to one user. It outlasts their session, but not the next user's.
function forgetOtherUsers() {
  if (inTab.get("signed-out")) inBrowser.clear();
  inTab.remove("signed-out");
  const { user } = document.body.dataset;
  if (!user || inBrowser.get("user") === user) return;
  inBrowser.clear();
  inBrowser.set("user", user);
}

const DESTINATION_MINUTES = 30;

function signInByLink() {
  const form = document.getElementById("sign-in");
  if (!form) return;
  let token = location.hash.slice(1);
  if (/^[0-9a-f]{40}/i.test(token)) {
    // Chromium leaves a page that redirects out of its history list. `replaceState` is not enough.
    if (inTab.set("link", token)) return location.replace(location.pathname + location.search);
    history.replaceState(null, "", location.pathname);
  } else {
    token = inTab.get("link");
    inTab.remove("link");
  }
  // The personal link comes from a mail, so it opens in another tab than the page that asked for it.
  const { next } = form.elements;
  const wanted = inBrowser.get("destination");
  if (next.value) inBrowser.set("destination", { path: next.value, time: Date.now() });
  else if (Date.now() - wanted?.time < DESTINATION_MINUTES * 60_000) next.value = wanted.path;
  if (!token) return;
  form.elements.token.value = token;
  if (!("automatic" in form.dataset)) return;
  inBrowser.remove("destination");
  form.submit();
}

// A page with an editor names the parts that may be replaced, so that typing goes on undisturbed.
async function refresh() {
  const address = location.href;
  const response = await fetch(address);
  if (response.status >= 500) throw new Error("the site is away");
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (address !== location.href) return;
  const parts = [...document.querySelectorAll("[data-part]")];
  const fresh = parts.map((part) => page.getElementById(part.id));
  if (fresh.includes(null)) return location.reload();
  document.title = page.title;
  const restoreReport = rememberReport();
  if (parts.length) parts.forEach((part, index) => part.replaceWith(fresh[index]));
  else document.querySelector("main").replaceChildren(...page.querySelector("main").childNodes);
  restoreReport();
  document.dispatchEvent(new Event("refreshed"));
}

// Gives a function that opens the same parts of the same attempt's report, once that is replaced.
function rememberReport() {
  const { upload } = document.getElementById("report")?.dataset ?? {};
  const before = foldsOfReport();
  const focused = document.activeElement.closest("details");
  return () => {
    if (document.getElementById("report")?.dataset.upload !== upload) return;
    for (const [name, fold] of foldsOfReport()) {
      if (before.has(name)) fold.open = before.get(name).open;
      if (before.get(name) === focused) fold.querySelector("summary").focus({ preventScroll: true });
    }
  };
}

// By a name that holds while the explanation adds others: its group, its case and its own summary.
function foldsOfReport() {
  const folds = new Map();
  for (const fold of document.querySelectorAll("#report details")) {
    const group = fold.closest(".group")?.querySelector(".name");
    const test = fold.closest("li")?.querySelector(".case");
    let name = [group, test, fold.querySelector("summary")].map((part) => part?.textContent).join("\n");
    while (folds.has(name)) name += "\n";
    folds.set(name, fold);
  }
  return folds;
}

// The site holds the request until there is news, or for some seconds.
async function hasNews(waiting, signal) {
  const response = await fetch(waiting.dataset.await, { signal });
  if (waiting.id !== "explanation" || !response.ok) return true;
  const { status, explanation } = await response.json();
  return status !== "running" && explanation !== "pending";
}

let keepingCurrent = new AbortController();

// A second call ends the first, which may be waiting for an earlier attempt.
async function keepCurrent() {
  keepingCurrent.abort();
  keepingCurrent = new AbortController();
  const { signal } = keepingCurrent;
  const find = () => document.querySelector("[data-await], [data-refresh]");
  for (let waiting; !signal.aborted && (waiting = find()); ) {
    try {
      const started = Date.now();
      if (!waiting.dataset.await) {
        await sleep(3);
        if (!(document.hidden || isBeingRead())) await refresh();
        continue;
      }
      if (await hasNews(waiting, signal)) {
        while (isSelectingInReport()) await sleep(0.5);
        await refresh();
      }
      if (Date.now() - started < 1000 && find()?.dataset.await === waiting.dataset.await) await sleep(1);
    } catch {
      await sleep(2 + 3 * Math.random()); // a class must not come back all at once
    }
  }
}

function isSelectingInReport() {
  const { isCollapsed, anchorNode } = getSelection();
  return !isCollapsed && document.getElementById("report")?.contains(anchorNode);
}

// Replacing the page would take away the keyboard's place, or a selection.
const isBeingRead = () => document.querySelector("main :focus") || !getSelection().isCollapsed;

document.addEventListener("submit", ({ target }) => {
  if (target.id === "sign-in") inBrowser.remove("destination");
  // Other tabs reload when the storage is cleared, so that waits until the session has ended.
  if (target.id === "sign-out" && !inTab.set("signed-out", true)) inBrowser.clear();
});

addEventListener("hashchange", signInByLink);
forgetOtherUsers();
signInByLink();
keepCurrent();
