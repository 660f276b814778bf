// Small pieces of the page. Every string becomes a text node, never markup.

const KINDS = {
  executable: "executable", origin: "jar, folder or module", package: "package", class: "class", method: "method",
  saturated: "saturated call", static: "static field", mirror: "class object", constants: "constants",
};

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const faint = (...children) => html("span", { class: "faint" }, children);
const paragraph = (...children) => html("p", {}, children);
const heading = (text) => html("h3", {}, text);

function replace(element, ...children) {
  element.replaceChildren();
  fill(element, {}, children);
}

function formatBytes(bytes) {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 999950 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(2)} MB`;
}

function formatCount(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** What the page shows lives in its address, so that Back works and a view can be linked to. */
const place = {
  read: () => Object.fromEntries(new URLSearchParams(location.hash.slice(1))),
  with(changes) {
    const entries = Object.entries({ ...this.read(), ...changes }).filter(([, value]) => value !== undefined);
    return `#${new URLSearchParams(entries)}`;
  },
  go(changes) {
    location.hash = this.with(changes);
  },
};

/** A link that changes part of the place as it is when the link is followed. */
function link(changes, attributes, ...children) {
  const refresh = (event) => event.currentTarget.setAttribute("href", place.with(changes));
  return html("a", { href: place.with(changes), click: refresh, ...attributes }, children);
}

function nodeLink(node, isQualified = false) {
  const tag = node.kind !== "method" && (isQualified || !node.children) && html("span", { class: "tag" }, KINDS[node.kind]);
  return [link({ item: node.id }, { title: fullName(node) }, isQualified && faint(qualifier(node)), shortName(node)), tag];
}

function choices(options, chosen, choose) {
  return Object.entries(options).map(([value, label]) =>
    html("button", { "aria-pressed": value === chosen, click: () => choose(value) }, label));
}

/** Draws `step` rows, and more on request. A column is `{title, cell, isNumber}`. */
function table(rows, columns, step, attributes = {}) {
  const style = (column) => ({ class: column.isNumber ? "number" : undefined });
  const body = html("tbody", {});
  const more = html("button", { class: "more", click: () => grow(200) });
  function grow(count) {
    const next = rows.slice(body.rows.length, body.rows.length + count);
    for (const row of next) body.append(html("tr", {}, columns.map((it) => html("td", style(it), it.cell(row)))));
    more.hidden = body.rows.length === rows.length;
    more.textContent = `Show more (${(rows.length - body.rows.length).toLocaleString("en")} left)`;
  }
  grow(step);
  const head = columns[0].title && html("thead", {}, html("tr", {}, columns.map((it) => html("th", style(it), it.title))));
  return [html("table", attributes, head, body), more];
}

function bytesColumn(title, bytes) {
  return { title, isNumber: true, cell: (row) => (bytes(row) ? formatBytes(bytes(row)) : faint(row.kind === "method" ? "inlined" : "–")) };
}

function showTip(event, ...children) {
  const tip = document.getElementById("tip");
  tip.hidden = !children.length;
  replace(tip, children);
  tip.style.left = `${Math.max(0, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${Math.min(event.clientY + 18, innerHeight - tip.offsetHeight - 8)}px`;
}
