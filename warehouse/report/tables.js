// The table of idioms can be searched and sorted.

const idiomRows = document.querySelector("#idiom-table tbody");

document.querySelector("#idiom-search").addEventListener("input", ({ target }) => {
  const plain = (text) => text.toLowerCase().replaceAll("’", "'");
  for (const row of idiomRows.rows) row.hidden = !plain(row.cells[0].textContent).includes(plain(target.value).trim());
});

for (const heading of document.querySelectorAll("#idiom-table th")) {
  heading.addEventListener("click", () => {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of heading.parentNode.cells) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    const compare = (first, second) => {
      const [a, b] = [first, second].map((row) => row.cells[heading.cellIndex]);
      if (!heading.classList.contains("number")) return sign * a.textContent.localeCompare(b.textContent);
      // What is undefined comes last in either direction.
      return !a.dataset.value - !b.dataset.value || sign * (a.dataset.value - b.dataset.value) || 0;
    };
    idiomRows.append(...[...idiomRows.rows].sort(compare));
  });
}
