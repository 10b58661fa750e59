// Making and replacing elements. Text is only ever set as text.

const byId = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function button(className, onclick, ...children) {
  return Object.assign(element("button", className, ...children), { onclick });
}

const note = (...children) => element("div", "note", ...children);

/** Sets the text of an element. Left alone, it need not be laid out again. */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Fills `list` with `rows` by `replace`. The focus stays with its `data-key`, and waits on `list` while that is away. */
function replaceKeepingFocus(list, rows, replace = () => list.replaceChildren(...rows)) {
  const hasFocus = list.contains(document.activeElement);
  if (hasFocus && document.activeElement !== list) list.dataset.focus = document.activeElement.dataset.key;
  replace();
  if (!hasFocus) return;
  const same = [...list.querySelectorAll("[data-key]")].find((row) => row.dataset.key === list.dataset.focus);
  (same ?? list).focus({ preventScroll: true });
}

/** The same, but a row that looks as it did stays in place, which is much quicker. */
function update(list, rows) {
  replaceKeepingFocus(list, rows, () => {
    const old = [...list.children];
    rows.forEach((row, place) => {
      if (!old[place]) list.append(row);
      else if (old[place].isEqualNode(row)) old[place].onclick = row.onclick;
      else old[place].replaceWith(row);
    });
    for (const row of old.slice(rows.length)) row.remove();
  });
}
