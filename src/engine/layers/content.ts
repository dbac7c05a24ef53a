import type { Claim, Line } from "../line.ts";
import type { Stage } from "../stage.ts";

/** Shows what a content profile's rules left exactly as it came, carriage returns included, but for escapes. */
export function contentLayer(profile: string): Stage {
  const claim: Claim = { name: `${profile}/content` };
  return {
    push(lines): Line[] {
      for (const line of lines) {
        if (line.verdict === "kept" && line.raw !== line.text && line.isPlain) {
          line.seen = line.raw;
          line.setText(line.raw);
        }
        if (line.open) line.keep(line.verdict === "rewritten" ? line.claim : claim);
      }
      return lines;
    },
  };
}
