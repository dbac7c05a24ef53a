/** `wanted`, or else the first of `wanted-2`, `wanted-3` and so on that is free. */
export function freshName(wanted: string, isTaken: (name: string) => boolean): string {
  const stem = wanted.replace(/-\d+$/, "").slice(0, 70);
  let name = wanted;
  for (let copy = 2; isTaken(name); copy++) name = `${stem}-${copy}`;
  return name;
}

/** A rule's id from the first literal words of its pattern. */
export function idFor(pattern: string): string {
  const literal = pattern.replace(/\\[pP]\{\w+\}|\\.|\[[^\]]*\]|\(\?(?:i\)|<\w+>)/g, " ");
  const words = literal.toLowerCase().match(/\p{L}{2,20}/gu) ?? [];
  return [...new Set(words)].slice(0, 2).join("-") || "similar";
}
