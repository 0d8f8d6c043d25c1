// The cells of a map in any orientation. `centres` are those of the cells (0, 0), (1, 0), (2, 0), (0, 1) and (0, 2), as
// every grid repeats after two columns and two rows. `outline` is that of the first, and `area` holds the map's cells.
class Grid {
  #area;
  #outline;
  #steps;

  constructor({area, centres, outline}) {
    [this.#area, this.#outline] = [area, outline];
    this.#steps = [2, 4, 6, 8].map((i) => [centres[i] - centres[0], centres[i + 1] - centres[1]]);
  }

  outline({column, row}) {
    const [oneColumn, twoColumns, oneRow, twoRows] = this.#steps;
    const shift = (axis) => (column & 1) * oneColumn[axis] + (column >> 1) * twoColumns[axis] +
                            (row & 1) * oneRow[axis] + (row >> 1) * twoRows[axis];
    return this.#outline.map((value, i) => value + shift(i % 2));
  }

  // Null off the map.
  cellAt({x, y}) {
    const [, [a, b], , [c, d]] = this.#steps, [left, top, width, height] = this.#area;
    const [u, v] = [x - this.#outline[0], y - this.#outline[1]].map((length) => 2 * length / (a * d - b * c));
    const nearby = (guess, first, count) =>
      [-2, -1, 0, 1, 2].map((step) => Math.round(guess) + step).filter((each) => each >= first && each < first + count);
    for (const column of nearby(u * d - v * c, left, width))
      for (const row of nearby(v * a - u * b, top, height))
        if (encloses(this.outline({column, row}), x, y)) return {column, row};
    return null;
  }
}

function encloses(polygon, x, y) {
  let inside = false;
  for (let i = 0; i < polygon.length; i += 2) {
    const [x0, y0, x1, y1] = [-2, -1, 0, 1].map((step) => polygon.at(i + step));
    if ((y0 <= y) !== (y1 <= y) && x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)) inside = !inside;
  }
  return inside;
}
