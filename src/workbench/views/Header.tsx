import type { ReactNode } from "react";
import { clip, safe, spread, widthOf } from "../paint/cells.ts";
import { counted, number, percent } from "../paint/figures.ts";
import { accent, bad, bold, both, caution, dim, good, inverse } from "../paint/theme.ts";
import type { State } from "../state/state.ts";
import { currentProfile, hasUnsavedWork, pinsOf } from "../state/work.ts";
import { Rows } from "./Rows.tsx";

const DOT = dim(" · ");

/** A file's folder gives way before the command does. */
function origin({ source }: State, room: number): string {
  const { title, command, tool, sample } = source;
  const from = safe(tool ?? (command === undefined ? "" : `$ ${command}`));
  if (title === command || title === tool) return bold(from);
  const name = sample || widthOf(title + from) + 2 <= room ? title : title.replace(/^.+[/\\]/, "…/");
  return `${bold(safe(name))}  ${dim(from)}`;
}

function ending({ source: { running, exit, terminal } }: State): string[] {
  const status = running ? caution("running") : exit === undefined ? "" : (exit === 0 ? dim : bad)(`exit ${exit}`);
  return [status, terminal ? dim("pty") : ""];
}

/** Any sample that fails; otherwise those that vouch for the current profile. */
function samples(state: State): string {
  const { results = [], problems = [] } = state.checks ?? {};
  const failing = results.filter(({ passed }) => !passed).length + problems.length;
  if (failing > 0) return bad(`✗ ${counted(failing, "sample")} failing`);
  const passing = results.filter(({ profiles }) => profiles.includes(currentProfile(state).name)).length;
  return passing > 0 && !state.source.comparison ? good(`✓ ${counted(passing, "sample")}`) : "";
}

function losses(state: State, wide: boolean): string {
  const { outcome, counts } = state;
  const tone = (lost: number): typeof good => both(bold, lost > 0 ? bad : good);
  const signal = outcome
    ? tone(outcome.lost)(`${wide ? counted(outcome.lost, "signal line") : `${number(outcome.lost)} signal`} lost`)
    : dim("… signal lost");
  const pins = pinsOf(state).mustStay?.length ?? 0;
  const broken = counts?.brokenPins.filter(({ kind }) => kind === "mustStay").length ?? 0;
  return pins === 0
    ? signal
    : signal + DOT + tone(broken)(wide ? `${broken} of ${pins} pinned facts lost` : `${broken}/${pins} pins lost`);
}

/** Both numbers, then the counts behind the first. */
function score(state: State, wide: boolean): string {
  const { counts, progress, tokenizer } = state;
  const removed = counts ? percent(Math.max(0, counts.raw - counts.filtered), counts.raw) : "…";
  const tokens = counts ? `${number(counts.raw)} → ${number(counts.filtered)} tokens` : "counting tokens";
  const busy = progress && progress.share > 0 ? caution(` ${progress.phase} ${percent(progress.share, 1)}`) : "";
  const share = both(bold, accent)(`${removed}${wide ? " of tokens" : ""} removed`);
  return ` ${[share, losses(state, wide), `${tokens} ${dim(`(${counts?.tokenizer ?? tokenizer})`)}${busy}`].join(DOT)}`;
}

function modes({ solo, bypass, source }: State): string {
  const mode = bypass
    ? "profiles off"
    : solo !== undefined
      ? `only ${solo}`
      : source.profile !== undefined
        ? `${source.profile} forced`
        : "";
  return mode && both(inverse, caution)(` ${safe(clip(mode, 24))} `);
}

export function Header({ state }: { state: State }): ReactNode {
  const { columns } = state.size;
  const facts = [modes(state), hasUnsavedWork(state) ? caution("unsaved") : "", ...ending(state), samples(state)];
  const right = `${facts.filter(Boolean).join(DOT)} `;
  const title = spread(
    `${both(inverse, accent)(" winnow ")} ${origin(state, columns - widthOf(right) - 10)}`,
    right,
    columns,
  );
  const full = score(state, true);
  return <Rows rows={[title, clip(widthOf(full) <= columns ? full : score(state, false), columns)]} />;
}
