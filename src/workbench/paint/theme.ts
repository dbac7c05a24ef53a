export type Style = (text: string) => string;

const COLOURED = !process.env.NO_COLOR;

function sgr(open: string, close: number): Style {
  return (text) => (text === "" ? "" : `\x1b[${open}m${text}\x1b[${close}m`);
}

export const plain: Style = (text) => text;

/** Mid-tones of the 256-colour cube, which read on dark and light backgrounds alike. */
function colour(index: number): Style {
  return COLOURED ? sgr(`38;5;${index}`, 39) : plain;
}

export function both(outer: Style, inner: Style): Style {
  return (text) => outer(inner(text));
}

export const bold = sgr("1", 22);
export const dim = sgr("2", 22);
export const italic = sgr("3", 23);
export const underline = sgr("4", 24);
export const inverse = sgr("7", 27);

export const accent = colour(32);
export const good = colour(35);
export const bad = colour(167);
export const caution = colour(172);

/** Text that a rule removed. In colour it is not dimmed as well, which would leave it too faint to read. */
export function removed(style: Style): Style {
  return COLOURED ? style : dim;
}

const RULE_COLOURS = [32, 133, 30, 130, 98, 64, 168, 67].map(colour);

/** A rule's colour depends on its name alone, so it stays put when rules are added or moved. */
export function ruleStyle(rule: string): Style {
  return RULE_COLOURS[Bun.hash.crc32(rule) % RULE_COLOURS.length] as Style;
}
