"use strict";
// The page reads without this. It adds tabs, search, rules over the unit, and the game's state.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const one = (selector) => document.querySelector(selector);
const storageKey = "armybuilder:" + document.documentElement.dataset.game;
let state = remembered();

// Some phones give a file no storage, so the state also rides on the page's entry in the history.
function remembered() {
  let stored = history.state;
  try {
    stored = JSON.parse(localStorage.getItem(storageKey)) ?? stored;
  } catch {}
  return stored && typeof stored === "object" ? stored : {};
}

function change(changes) {
  state = changes ? { ...state, ...changes } : {};
  try {
    localStorage.setItem(storageKey, JSON.stringify(state));
  } catch {}
  try {
    history.replaceState(state, "");
  } catch {}
  show();
}

function valueOf(stepper) {
  const { id, start, least, most } = stepper.dataset;
  return Number.isInteger(state[id]) ? Math.min(most, Math.max(least, state[id])) : Number(start);
}

function show() {
  for (const stepper of all(".stepper")) {
    const value = valueOf(stepper);
    const { least, most, perModel } = stepper.dataset;
    const [less, more] = all("button", stepper);
    stepper.querySelector("output").textContent = perModel ? `${value} / ${most}` : value;
    less.disabled = value <= least;
    more.disabled = value >= most;
  }
  for (const button of all(".statuses button")) {
    button.setAttribute("aria-pressed", state[button.dataset.id] === true);
  }
  all(".unit").forEach(showUnit);
  const [turn, mine, theirs] = ["turn", "mine", "theirs"].map(named).map(valueOf);
  one("#score").textContent = `Turn ${turn} · ${mine}–${theirs}`;
}

function named(id) {
  return one(`.stepper[data-id="${id}"]`);
}

function showUnit(unit) {
  let left = 0, most = 0, models = 0, mostModels = 0;
  for (const stepper of all(".stepper", unit)) {
    const value = valueOf(stepper), { most: full, perModel } = stepper.dataset;
    left += value;
    most += Number(full);
    models += Math.ceil(value / perModel);
    mostModels += full / perModel;
  }
  const destroyed = most > 0 && left === 0;
  const notes = all('[aria-pressed="true"]', unit).map((button) => button.textContent);
  if (models < mostModels) notes.unshift(`${models} of ${mostModels} models left`);
  else if (left < most) notes.unshift(`${left} of ${most} left`);
  unit.classList.toggle("destroyed", destroyed);
  unit.querySelector(".state").textContent = destroyed ? "Destroyed" : notes.join(" · ");
}

const scrolled = {};

function openTab(id) {
  scrolled[one("section.shown")?.id] = scrollY;
  for (const section of all("section")) section.classList.toggle("shown", section.id === id);
  for (const tab of all("nav a")) {
    if (tab.hash === "#" + id) tab.setAttribute("aria-current", "page");
    else tab.removeAttribute("aria-current");
  }
  scrollTo(0, scrolled[id] ?? 0);
}

function follow(link) {
  const target = document.getElementById(link.getAttribute("href").slice(1));
  if (target?.matches("section")) {
    search((one("#search").value = ""));
    openTab(target.id);
  } else if (target?.matches(".unit")) {
    target.open = true;
    target.scrollIntoView();
  } else if (target) {
    one("#rule > div").replaceChildren(...target.cloneNode(true).childNodes);
    if (!one("#rule").open) one("#rule").showModal();
    one("#rule").scrollTop = 0;
  }
}

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
// A unit is found as a whole, and so is a table with the line that introduces it.
const findable = all(".found")
  .filter((each) => !each.parentElement.closest(".found"))
  .map((each) => [each, plain(each.textContent)]);

function search(query) {
  const words = plain(query).split(/\s+/).filter(Boolean);
  const searching = words.length > 0;
  if (!searching && !document.body.classList.contains("searching")) return;
  document.body.classList.toggle("searching", searching);
  for (const [each, text] of findable) {
    const heading = plain(each.closest("#turn details")?.firstElementChild.textContent ?? "");
    const matches = words.every((word) => text.includes(word) || heading.includes(word));
    each.classList.toggle("missed", !matches);
  }
  for (const holder of all(".group, #turn details")) {
    const holds = findable.some(([each]) => holder.contains(each) && !each.matches(".missed"));
    holder.classList.toggle("missed", searching && !holds);
    if (holder.matches("details")) holder.open = searching && holds;
  }
  one("#nothing").hidden = !searching || findable.some(([each]) => !each.matches(".missed"));
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a"), button = event.target.closest("button");
  if (link) {
    event.preventDefault();
    follow(link);
  } else if (event.target.matches("dialog")) {
    event.target.close();
  } else if (button?.dataset.step) {
    const stepper = button.parentElement;
    change({ [stepper.dataset.id]: valueOf(stepper) + Number(button.dataset.step) });
  } else if (button?.dataset.id) {
    change({ [button.dataset.id]: !state[button.dataset.id] });
  } else if (button?.id === "next") {
    change({ turn: valueOf(named("turn")) + 1, reactions: null });
  } else if (button?.id === "reset") {
    one("#sure").showModal();
  } else if (button?.value === "reset") {
    change(null);
  }
});
one("#search").addEventListener("input", (event) => search(event.target.value));
document.documentElement.classList.add("scripted");
openTab("army");
show();
