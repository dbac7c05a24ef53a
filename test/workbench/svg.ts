export const DARK = { ground: "#16181d", ink: "#d8dce3" };
export const LIGHT = { ground: "#ffffff", ink: "#1f2328" };

const [WIDTH, HEIGHT, MARGIN] = [8.4, 18, 12];

/** A colour of the 256-colour cube, which is all that the workbench uses. */
function cubeColour(index) {
  const level = (step) => (step === 0 ? 0 : 55 + 40 * step);
  return `rgb(${[36, 6, 1].map((place) => level(Math.floor((index - 16) / place) % 6))})`;
}

function styleOf(cell, theme) {
  const colour = cell.isFgPalette() && cell.getFgColor() >= 16 ? cubeColour(cell.getFgColor()) : theme.ink;
  const attributes = [
    `fill="${cell.isInverse() ? theme.ground : colour}"`,
    cell.isDim() && 'opacity=".62"',
    cell.isBold() && 'font-weight="bold"',
    cell.isItalic() && 'font-style="italic"',
    cell.isUnderline() && 'text-decoration="underline"',
  ];
  return { attributes: attributes.filter(Boolean).join(" "), behind: cell.isInverse() ? colour : undefined };
}

/** Lines and blocks as rectangles in a unit cell, so that they join whatever the reader's font. */
function shapesOf(character) {
  const [across, down] = [
    [0, 0.47, 1, 0.06],
    [0.44, 0, 0.12, 1],
  ];
  const eighths = "▏▎▍▌▋▊▉█".indexOf(character) + 1;
  return eighths > 0
    ? [[0, 0.12, eighths / 8, 0.76]]
    : { "─": [across], "│": [down], "┬": [across, [0.44, 0.5, 0.12, 0.5]] }[character];
}

/** Neighbouring cells of one style. A character that is not ASCII stands alone, unless it is a repeated line or block. */
function runsOf(line, columns, theme) {
  const runs = [];
  for (let column = 0; column < columns; column++) {
    const cell = line.getCell(column);
    const character = cell.getChars() || " ";
    const kind = /[ -~]/.test(character) ? "text" : character;
    const run = { column, text: character, kind, ...styleOf(cell, theme) };
    const last = runs.at(-1);
    if (
      last?.kind === kind &&
      last.attributes === run.attributes &&
      last.behind === run.behind &&
      /^(?:text|─|█)$/.test(kind)
    )
      last.text += character;
    else runs.push(run);
  }
  return runs;
}

function draw({ column, text, attributes, behind }, row) {
  const fixed = (value) => Number(value.toFixed(1));
  const box = ([x, y, width, height], style) =>
    `<rect x="${fixed((column + x) * WIDTH)}" y="${fixed((row + y) * HEIGHT)}" width="${fixed((text.length - 1 + width) * WIDTH)}" height="${fixed(height * HEIGHT)}" ${style}/>`;
  const ground = behind ? box([0, 0, 1, 1], `fill="${behind}"`) : "";
  const shapes = shapesOf(text[0]);
  if (shapes) return ground + shapes.map((shape) => box(shape, attributes)).join("");
  const words = [...text.matchAll(/\S+(?: \S+)*/g)].map(({ 0: words, index }) => {
    const place = `x="${fixed((column + index) * WIDTH)}" y="${row * HEIGHT + 13.5}" textLength="${fixed(words.length * WIDTH)}"`;
    return `<text ${place} ${attributes}>${Bun.escapeHTML(words)}</text>`;
  });
  return ground + words.join("");
}

/** A picture of an emulated screen, without its last row, which the workbench leaves empty. */
export function svgOf(xterm, theme = DARK) {
  const rows = Array.from({ length: xterm.rows - 1 }, (_, row) =>
    runsOf(xterm.buffer.active.getLine(row), xterm.cols, theme)
      .map((run) => draw(run, row))
      .join(""),
  );
  const [width, height] = [Math.ceil(xterm.cols * WIDTH) + 2 * MARGIN, rows.length * HEIGHT + 2 * MARGIN];
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}" role="img">
<title>The Winnow workbench: raw output beside filtered output, with the rules and what each saves</title>
<rect width="100%" height="100%" rx="8" fill="${theme.ground}"/>
<g transform="translate(${MARGIN} ${MARGIN})" font-family="ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace" font-size="14">
${rows.join("\n")}
</g>
</svg>
`;
}
