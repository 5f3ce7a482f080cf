// Sorts any table by the heading that is clicked: by `data-value` where the cells have it, empty cells last.
const collator = new Intl.Collator("en", {numeric: true});
document.addEventListener("click", event => {
    const heading = event.target.closest("th");
    if (!heading) return;
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const body = heading.closest("table").tBodies[0];
    const entries = Array.from(body.rows, row => {
        const cell = row.cells[heading.cellIndex];
        return {row, text: cell.textContent, value: Number(cell.dataset.value)};
    });
    entries.sort((a, b) => (a.text === "") - (b.text === "") ||
        sign * (isNaN(a.value - b.value) ? collator.compare(a.text, b.text) : a.value - b.value));
    body.replaceChildren();
    for (const entry of entries) body.append(entry.row);
});
