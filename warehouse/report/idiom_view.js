// One idiom's view. Users' text enters only as text nodes.

const idiomViews = new Map(JSON.parse(document.querySelector("#idiom-views").textContent));
const idiomDialog = document.querySelector("#idiom-view");

function node(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter((child) => child != null));
  return element;
}

const named = (name) => name.replaceAll("_", " ");
const cell = (content, className = "") => node("td", { className }, content);
const rowsTable = (rows) => node("div", { className: "scroll whole" }, node("table", {}, rows.map((cells) => node("tr", {}, cells))));

function shadedSpan({ span, tokens }) {
  if (!tokens) return node("mark", {}, span);
  const largest = Math.max(...tokens.map(([, delta]) => Math.abs(delta))) || 1;
  const bare = (text) => [...text].map((char) => char.normalize("NFD")[0].toLowerCase()).join("");
  const pieces = tokens.map(([token]) => token.replace(/^(##|Ġ|▁)/, ""));
  // Where the tokens spell the span, it keeps its capitals and accents.
  const spells = bare(pieces.join("")) === bare(span.replace(/\s/g, ""));
  let rest = span;
  return pieces.flatMap((piece, index) => {
    const gap = spells ? rest.match(/^\s*/)[0] : index ? " " : "";
    const text = spells ? rest.slice(gap.length, gap.length + piece.length) : piece;
    rest = rest.slice(gap.length + piece.length);
    const mark = node("mark", { className: "token", title: `Contribution ${tokens[index][1]}` }, text);
    mark.style.setProperty("--share", Math.abs(tokens[index][1]) / largest);
    return [gap, mark];
  });
}

const idiomParts = {
  sentences: ["Sentences, darker where masking a token changes more", (sentences) =>
    sentences.map((each) => {
      const notes = [each.condition, each.paraphrase, each.score != null && `score ${each.score}`].filter(Boolean);
      return node("p", {}, each.before, shadedSpan(each), each.after, node("br"), node("small", {}, notes.join(" · ")));
    })],
  constructions: ["Constructions", (counts) => [
    node("div", { className: "bar" }, counts.map((each) => node("span", { className: each.construction, style: `flex: ${each.count}` }))),
    node("p", { className: "legend" }, counts.map((each) =>
      node("span", {}, node("span", { className: `swatch ${each.construction}` }), `${named(each.construction)} ${each.count}`))),
  ]],
  profile: ["Variational profile, with the commonest states", (dimensions) =>
    rowsTable(dimensions.map((each) => [
      cell(named(each.dimension)),
      node("td", { className: "meter", style: `--share: ${each.entropy}; min-width: 7rem` }, each.entropy.toFixed(2)),
      cell(node("small", {}, each.states), "long"),
    ]))],
  lines: ["Some of its uses", (lines) =>
    rowsTable(lines.map((each) => [
      cell(named(each.construction)),
      node("td", { className: "name", title: each.place }, each.before, node("mark", {}, each.span), each.after),
    ]))],
  curves: ["Similarity to the paraphrase in training", (curves) => {
    const encoding = {
      x: { field: "step", type: "quantitative", title: "Training step" },
      y: { field: "cosine", type: "quantitative", title: "Cosine", scale: { zero: false } },
      color: { field: "model", title: null },
    };
    const spec = { width: 380, height: 150, mark: { type: "line", point: true, tooltip: true }, encoding };
    const rows = curves.flatMap(({ model, points }) => points.map((point) => [model, ...point]));
    const chart = node("div");
    drawChart(chart, { name: "learning-curve", spec, columns: ["model", "step", "cosine"], rows });
    return node("div", { className: "chart" }, chart);
  }],
};

function openIdiom(idiom) {
  const view = idiomViews.get(idiom) ?? {};
  const parts = Object.entries(idiomParts).filter(([part]) => view[part]);
  const content = parts.flatMap(([part, [title, draw]]) => [node("h3", {}, title), draw(view[part])].flat());
  idiomDialog.querySelector("h2").textContent = idiom;
  idiomDialog.querySelector("article").replaceChildren(...(parts.length ? content : ["The study has no sentence or use of it."]));
  idiomDialog.showModal();
}

for (const button of document.querySelectorAll("button.idiom")) button.addEventListener("click", () => openIdiom(button.textContent));
