import { counted, number } from "../../platform/report-text.ts";
import { clip, widthOf } from "./cells.ts";
import { accent, bold, both, dim } from "./theme.ts";

export { counted, number };

/** At most five cells wide. */
export function compact(value: number): string {
  const size = Math.abs(value);
  if (size < 10_000) return String(value);
  return size < 1_000_000 ? `${Math.floor(value / 1000)}k` : `${(value / 1_000_000).toFixed(1)}M`;
}

/** Rounded down, so that 100% means all. */
export function percent(part: number, whole: number): string {
  return `${whole === 0 ? 0 : Math.floor((100 * part) / whole)}%`;
}

/** A bar of exactly `width` cells, to an eighth of a cell. */
export function bar(share: number, width: number): string {
  const eighths = share > 0 ? Math.max(1, Math.round(Math.min(1, share) * width * 8)) : 0;
  return ("█".repeat(eighths >> 3) + " ▏▎▍▌▋▊▉".charAt(eighths & 7)).padEnd(width).slice(0, width);
}

/** A pane's title set in a horizontal line, with a remark at the far end if there is room. */
export function titleBar(title: string, remark: string, width: number, focused = false): string {
  const left = clip(`${dim("─")} ${(focused ? both(bold, accent) : bold)(title)} `, width);
  const fits = remark !== "" && widthOf(left) + widthOf(remark) + 3 <= width;
  const right = fits ? ` ${remark} ${dim("─")}` : "";
  return left + dim("─".repeat(Math.max(0, width - widthOf(left) - widthOf(right)))) + right;
}
