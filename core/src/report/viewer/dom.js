// The report, and the one way in which elements are made: strings become text nodes, never markup.
const report = JSON.parse(document.getElementById("report").textContent);

function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made[name] = value;
    else made.setAttribute(name, value);
  }
  return fill(made, children);
}

function fill(parent, children) {
  parent.replaceChildren();
  for (const child of children.flat()) if (child) parent.append(child);
  return parent;
}

const labelOf = status => `${report.results[status].symbol} ${report.results[status].word}`.trim();
const linkTo = (path, id) => `#${encodeURIComponent(path).replaceAll("%2F", "/")}${id ? `?${encodeURIComponent(id)}` : ""}`;

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
