import { eastAsianWidth } from "get-east-asian-width";

const ZERO_WIDTH = /[\p{Mn}\p{Me}\u200b-\u200d]/u;

/** A row as a terminal holds it: a wide character is followed by an empty cell, and a mark shares its base's cell. */
export type Cells = string[];

function put(cells: Cells, column: number, cell: string): void {
  // Half a wide character cannot stay.
  if (cells[column] === "" && cell !== "") cells[column - 1] = " ";
  if (cells[column + 1] === "") cells[column + 1] = " ";
  cells[column] = cell;
}

/** Writes text over the cells from `start`, which is at most their length, and returns the column after it. */
export function writeCells(cells: Cells, start: number, text: string): number {
  let column = start;
  for (const character of text) {
    const code = character.codePointAt(0) as number;
    if (code >= 0x300 && column > 0 && ZERO_WIDTH.test(character)) {
      cells[cells[column - 1] === "" ? column - 2 : column - 1] += character;
      continue;
    }
    put(cells, column++, character);
    if (code >= 0x1100 && eastAsianWidth(code) === 2) put(cells, column++, "");
  }
  return column;
}

export function cellsOf(text: string): Cells {
  const cells: Cells = [];
  writeCells(cells, 0, text);
  return cells;
}
