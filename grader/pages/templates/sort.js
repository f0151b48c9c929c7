const body = document.querySelector("#marks tbody");
const headers = [...document.querySelectorAll("#marks th:has(button)")];
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
for (const header of headers) {
  header.addEventListener("click", () => {
    const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of headers) other.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const cells = [...body.rows].map((row) => row.cells[header.cellIndex]);
    cells.sort((a, b) => sign * (header.cellIndex
      ? a.dataset.value - b.dataset.value
      : collator.compare(a.textContent, b.textContent)));
    body.replaceChildren(...cells.map((cell) => cell.parentNode));
  });
}
