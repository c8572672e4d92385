// A file: its lines, and a card under each for the mutants that are shown.
const LINE_END = /\r\n|\r|\n/;
const LINES_PER_BLOCK = 60; // The browser lays out only the blocks that are in sight.
const TOKENS = new RegExp([
  /(\/\/[^\r\n]*|\/\*[^]*?(?:\*\/|$))/,
  /("""[^]*?(?:"""|$)|"(?:[^"\\\r\n]|\\.)*"?|'(?:[^'\\\r\n]|\\.){1,6}'|\b(?:\d[\w.]*|true|false|null)\b)/,
  /\b(abstract|break|case|catch|class|continue|default|do|else|enum|extends|final|finally|for|fun|if|implements|import|instanceof|interface|new|override|package|private|protected|public|return|static|super|switch|this|throws?|try|va[lr]|void|when|while)\b/,
].map(part => part.source).join("|"), "g");

// For each line, its text and coloured tokens.
function coloured(source) {
  const lines = [[]];
  const add = (text, kind) => text.split(LINE_END).forEach((part, index) => {
    if (index) lines.push([]);
    if (part) lines.at(-1).push(kind ? element("span", { class: kind }, part) : part);
  });
  let done = 0;
  for (const token of source.matchAll(TOKENS)) {
    add(source.slice(done, token.index));
    add(token[0], token[1] ? "comment" : token[2] ? "literal" : "keyword");
    done = token.index + token[0].length;
  }
  add(source.slice(done));
  return lines;
}

function diffOf(mutant, lines) {
  const { start, end } = mutant.location;
  const touched = lines.slice(start.line - 1, end.line), whole = touched.join("\n");
  if (mutant.replacement === undefined || !touched.length) return null;
  const stop = whole.length - touched.at(-1).length + end.column - 1;
  const words = text => text.match(/[\p{L}\p{N}_]+|[<>=!&|+-]+|[^]/gu) ?? [];
  const old = words(whole.slice(start.column - 1, stop)), changed = words(mutant.replacement);
  let before = whole.slice(0, start.column - 1), after = whole.slice(stop);
  const indent = whole.match(/^[ \t]*/)[0];
  const isRemoved = (before + mutant.replacement + after).trim() === ";";
  while (!isRemoved && old.length && old[0] === changed[0]) before += (changed.shift(), old.shift());
  while (!isRemoved && old.length && old.at(-1) === changed.at(-1)) after = (changed.pop(), old.pop()) + after;
  const side = (name, sign, tag, middle) => {
    const signed = text => text.split(LINE_END).map((line, index) => index && line.startsWith(indent) ? line.slice(indent.length) : line).join(`\n${sign} `);
    return element("div", { class: name }, `${sign} `, signed(before.slice(indent.length)), element(tag, {}, signed(middle.join(""))), signed(after));
  };
  return element("div", { class: "diff" }, side("old", "-", "del", old), !isRemoved && side("new", "+", "ins", changed));
}

function testsOf(mutant) {
  if (!mutant.tests.length) return null;
  const isCaught = mutant.status === "Killed" || mutant.status === "Timeout", more = mutant.reach - mutant.tests.length;
  const names = mutant.tests.map(name => name.replace(/^[^#]*\./, "")).join(", ");
  return element("p", { class: "faint", title: mutant.tests.join("\n") },
    isCaught ? `${report.results[mutant.status].word} by ${names}` : `Reached by ${names}${more > 0 ? ` and ${more} more` : ""}`);
}

function cardOf(mutant, file, lines) {
  const withCode = text => text.split("`").map((part, index) => index % 2 ? element("code", {}, part) : part);
  return element("article", { class: `card step ${mutant.status}`, tabindex: -1, "data-id": mutant.id },
    element("p", {}, element("b", { class: mutant.status }, labelOf(mutant.status)), mutant.new ? " (new) " : " ", mutant.description,
      element("span", { class: "faint" }, ` · ${mutant.mutatorName} · `), element("a", { href: linkTo(file.path, mutant.id) }, mutant.id)),
    diffOf(mutant, lines),
    mutant.doubt && element("p", { class: "faint" }, `No diff: ${mutant.doubt}.`),
    mutant.why && element("p", {}, withCode(mutant.why)),
    mutant.reason && element("p", { class: "reason" }, mutant.reason),
    testsOf(mutant),
    mutant.why && element("p", { class: "faint" }, "Prove the fix: ", element("code", { class: "command" }, report.verify + mutant.id)));
}

// The mark beside a line counts its mutants, and opens them all, whatever the filters say.
function lineOf(number, tokens, mutants, isShown, card) {
  if (!mutants) return element("div", { class: "line" }, element("span", {}, `${number}`), element("span"), element("span", {}, tokens));
  const cards = element("div"), counts = [...groupBy(mutants, mutant => mutant.status)];
  const show = chosen => {
    fill(cards, chosen.map(card));
    line.classList.toggle("open", chosen.length > 0);
    mark.setAttribute("aria-expanded", chosen.length === mutants.length);
  };
  const mark = element("button", {
    type: "button",
    "aria-label": `Line ${number}: ${counts.map(([status, those]) => `${those.length} ${report.results[status].word}`).join(", ")}`,
    onclick: () => show(cards.childElementCount === mutants.length ? [] : mutants),
  }, counts.map(([status, those]) => element("span", { class: status }, `${report.results[status].symbol || "–"}${those.length} `)));
  const line = element("div", { class: "line" }, element("span", {}, `${number}`), mark, element("span", {}, tokens));
  show(mutants.filter(isShown));
  return element("div", {}, line, cards);
}

function sourceView(file, isShown) {
  const source = file.source ?? "", lines = source.split(LINE_END), tokens = source ? coloured(source) : [];
  const byLine = groupBy(file.mutants, mutant => mutant.location?.start.line ?? 1);
  const numbers = [...tokens.map((_, index) => index + 1), ...[...byLine.keys()].filter(line => line > tokens.length)];
  const rows = numbers.map(number => lineOf(number, tokens[number - 1] ?? [], byLine.get(number), isShown, mutant => cardOf(mutant, file, lines)));
  const blocks = [...groupBy(rows.keys(), index => Math.floor(index / LINES_PER_BLOCK)).values()];
  return [!source && element("p", { class: "faint" }, "The source of this file was not found."),
    ...blocks.map(block => element("div", { class: "lines", style: `contain-intrinsic-height: auto ${block.length * 20}px` }, block.map(index => rows[index])))];
}
