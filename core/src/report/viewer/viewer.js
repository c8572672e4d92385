// From the score to a package, a file and a mutant. The address says where one is: #path, or #path?id.
const STATUSES = ["Killed", "Survived", "Timeout", "NoCoverage", "Ignored", "RuntimeError", "Pending"];
const byId = id => document.getElementById(id), main = document.querySelector("main");
const folderOf = file => file.path.slice(0, file.path.lastIndexOf("/") + 1) || "./";
const packages = groupBy(report.files, folderOf), everyMutant = report.files.flatMap(file => file.mutants);
const shown = new Set(["Survived", "NoCoverage", "RuntimeError"]);
const order = { column: "Survived", sign: -1 };

const hasOperator = mutant => !byId("operator").value || mutant.mutatorName === byId("operator").value;

function tallyOf(mutants) {
  const tally = Object.fromEntries(STATUSES.map(status => [status, 0]));
  for (const mutant of mutants) tally[mutant.status]++;
  const scored = mutants.length - tally.Ignored;
  return { ...tally, score: scored ? 100 * (tally.Killed + tally.Timeout) / scored : null };
}
const percent = score => score === null ? "–" : `${(Math.round(score * 10) / 10).toFixed(1)}%`;
const totals = tallyOf(everyMutant), columns = STATUSES.filter((status, index) => index < 4 || totals[status]);

// "src/main/java/shop/cart/" is shown as "shop.cart".
const packageName = folder => folder.replace(/src\/\w+\/(java|kotlin)\/(.+)\/$/, (_, __, rest) => rest.replaceAll("/", "."));

function tableOf(heading, entries) {
  const rows = entries.map(entry => ({ ...entry, ...tallyOf(entry.files.flatMap(file => file.mutants.filter(hasOperator))) }))
    .filter(row => STATUSES.some(status => row[status]))
    .sort((a, b) => order.sign * ((a[order.column] > b[order.column]) - (a[order.column] < b[order.column])));
  const head = (column, label) => element("th", { "aria-sort": column !== order.column ? "none" : order.sign > 0 ? "ascending" : "descending" },
    element("button", {
      type: "button",
      id: `sort-${column}`,
      onclick() {
        Object.assign(order, { column, sign: column === order.column ? -order.sign : STATUSES.includes(column) ? -1 : 1 });
        render();
        byId(`sort-${column}`).focus();
      },
    }, label, column === order.column && (order.sign > 0 ? " ▴" : " ▾")));
  if (!rows.length) return element("p", {}, "No mutant matches.");
  return element("table", {},
    element("thead", {}, element("tr", {}, head("name", heading), head("score", "Score"), columns.map(status => head(status, labelOf(status))))),
    element("tbody", {}, rows.map(row => element("tr", {},
      element("td", {}, element("a", { class: "step", href: row.link }, row.name)),
      element("td", {}, percent(row.score), element("meter", { max: 100, low: 60, high: 80, optimum: 100, value: row.score ?? 0 })),
      columns.map(status => element("td", { class: row[status] ? status : "faint" }, `${row[status]}`))))));
}

function foundFiles(wanted) {
  return report.files.flatMap(file => {
    const mutant = file.mutants.find(each => each.id === wanted);
    return mutant || file.path.toLowerCase().includes(wanted) ? [{ name: file.path, link: linkTo(file.path, mutant?.id), files: [file] }] : [];
  });
}

function whereWeAre() {
  const address = new URLSearchParams(`path=${location.hash.slice(1).replace("?", "&id=")}`);
  const path = address.get("path"), file = report.files.find(each => each.path === path);
  return { file, id: address.get("id"), folder: file ? folderOf(file) : packages.has(path) ? path : null };
}

function render() {
  const { file, id, folder } = whereWeAre(), wanted = byId("search").value.trim().toLowerCase();
  const nameOf = each => each.path.split("/").at(-1);
  fill(byId("trail"), [element("a", { href: "#" }, "All packages"),
    folder && [" › ", element("a", { href: linkTo(folder) }, packageName(folder))],
    file && ` › ${nameOf(file)}  (${percent(tallyOf(file.mutants).score)})`]);
  fill(main, [wanted ? tableOf("File", foundFiles(wanted))
    : file ? sourceView(file, mutant => mutant.id === id || (shown.has(mutant.status) && hasOperator(mutant)))
    : folder ? tableOf("File", packages.get(folder).map(each => ({ name: nameOf(each), link: linkTo(each.path), files: [each] })))
    : tableOf("Package", [...packages].map(([path, files]) => ({ name: packageName(path), link: linkTo(path), files })))]);
}

function goTo(step) {
  step?.focus({ preventScroll: true });
  step?.scrollIntoView({ block: "center" });
}

function arrive() {
  byId("search").value = "";
  render();
  scrollTo(0, 0);
  const { id } = whereWeAre(), cards = [...main.querySelectorAll(".card")];
  goTo(cards.find(card => card.dataset.id === id) ?? cards[0]);
}

function move(by) {
  const steps = [...main.querySelectorAll(".step")], at = steps.indexOf(document.activeElement.closest(".step"));
  goTo(steps[Math.max(0, Math.min(steps.length - 1, at + by))]);
}

const switchTheme = () => document.documentElement.classList.toggle("dark");
const KEYS = {
  j: () => move(1),
  k: () => move(-1),
  u() {
    const { file, folder } = whereWeAre();
    location.hash = file ? linkTo(folder) : "";
  },
  t: switchTheme,
  "/": () => byId("search").focus(),
};

function onKey(event) {
  const isTyping = event.target.matches("input, select");
  const action = !isTyping ? KEYS[event.key] : event.target.id === "search" && event.key === "Enter" && (() => move(1));
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

function filterOf(status) {
  const button = element("button", { type: "button", class: status, "aria-pressed": shown.has(status), title: "Show these in a file" },
    `${labelOf(status)} ${totals[status]}`);
  button.onclick = () => {
    if (!shown.delete(status)) shown.add(status);
    button.setAttribute("aria-pressed", shown.has(status));
    render();
  };
  return button;
}

document.title = document.querySelector("h1").textContent = `Mutation report${report.project ? `: ${report.project}` : ""}`;
byId("score").textContent = percent(totals.score);
byId("score").className = report.passed ? "Killed" : "Survived";
byId("outcome").textContent = report.outcome + (report.gaps.length ? ` This run is incomplete: ${report.gaps.join("; ")}.` : "");
byId("date").textContent = report.date ? `· ${report.date}` : "";
fill(byId("filters"), columns.map(filterOf));
fill(byId("operator"), [element("option", { value: "" }, "Every operator"),
  [...groupBy(everyMutant, mutant => mutant.mutatorName).keys()].sort().map(name => element("option", {}, name))]);
byId("operator").onchange = byId("search").oninput = render;
byId("theme").onclick = switchTheme;
if (matchMedia("(prefers-color-scheme: dark)").matches) switchTheme();
addEventListener("hashchange", arrive);
addEventListener("keydown", onKey);
arrive();
