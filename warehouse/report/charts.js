// Draws each chart when it is about to be seen, so that a page with hundreds of them opens at once.

function drawChart(element, { name, spec, columns, rows }) {
  const values = rows.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]])));
  const actions = { export: true, source: false, compiled: false, editor: false };
  return vegaEmbed(element, { ...spec, data: { values } }, { renderer: "svg", actions, downloadFileName: name });
}

const chartWatcher = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) drawStored(target);
  },
  { rootMargin: "1500px" },
);

function drawStored(element) {
  chartWatcher.unobserve(element);
  const stored = element.querySelector("script");
  if (stored) drawChart(element.appendChild(document.createElement("div")), JSON.parse(stored.textContent));
  stored?.remove();
}

document.querySelectorAll(".chart").forEach((element) => chartWatcher.observe(element));
addEventListener("beforeprint", () => document.querySelectorAll(".chart").forEach(drawStored));
