import { Box, Text } from "ink";
import TextInput from "ink-text-input";
import { type ReactNode, useEffect } from "react";
import { clip, fit, reach, safe, widthOf } from "../paint/cells.ts";
import { counted, number, titleBar } from "../paint/figures.ts";
import { accent, bad, bold, both, dim, good, inverse, plain } from "../paint/theme.ts";
import { type Field, type Form, textOf } from "../state/form.ts";
import { FORM_FRAME, windowStart } from "../state/layout.ts";
import type { State } from "../state/state.ts";
import { firstGrapheme } from "../state/text-field.ts";
import type { Keyboard } from "../terminal/keyboard.ts";
import { Rows } from "./Rows.tsx";

function choices(field: Field, focused: boolean, width: number): string {
  const shown = (choice: string): string => safe(choice) || "default";
  const chosen = textOf(field);
  if (!focused) return (chosen === "" || chosen === "no" ? dim : plain)(shown(chosen));
  const all = (field.choices ?? []).map((choice) => (choice === chosen ? inverse : dim)(` ${shown(choice)} `));
  let first = 0;
  const at = field.choices?.indexOf(chosen) ?? 0;
  while (first < at && widthOf(all.slice(first, at + 2).join("")) > width - 2) first++;
  return (first > 0 ? dim("…") : "") + all.slice(first).join("");
}

/** The end of `text` that fits `width` cells. */
function tail(text: string, width: number): string {
  const excess = widthOf(text) - width;
  return excess <= 0 ? text : `…${text.slice(reach(text, 0, excess + 2))}`;
}

/** TextInput takes what is typed. The keyboard deals with the rest: bound keys, cursor movement and pastes. */
function Input({ field, width, keyboard }: { field: Field; width: number; keyboard: Keyboard }): ReactNode {
  useEffect(() => keyboard.attachInput(), [keyboard]);
  const { before, after } = field.typed;
  const rest = safe(after || (before === "" ? (field.placeholder ?? "") : ""));
  const value = tail(safe(before), width - 1 - Math.min(widthOf(rest), Math.floor(width / 3)));
  const under = firstGrapheme(rest);
  return (
    <Box width={width} height={1}>
      <TextInput
        key={keyboard.events}
        value={value}
        showCursor={rest === ""}
        onChange={(next) => keyboard.typed(next.slice(value.length))}
      />
      <Text wrap="truncate">
        {clip(inverse(under) + (after ? plain : dim)(rest.slice(under.length)), width - widthOf(value))}
      </Text>
    </Box>
  );
}

function matchRemark({ matches }: State): string {
  if (!matches) return "";
  const { ranges, captures, miss } = matches;
  if (miss)
    return `${dim("On this line it matches as far as")} ${safe(tail(miss.matched, 24))} ${dim("and stops at")} ${safe(miss.rest.slice(0, 200)) || dim("the end")}`;
  const found = `${ranges.size === 0 ? "No match" : "Matches"} on screen`;
  return [dim(found), ...captures.map(([name, text]) => `${accent(safe(name))} ${safe(text.slice(0, 200))}`)].join(
    "  ",
  );
}

/** What the rule on trial does to this output. */
function effect({ outcome, counts }: State, { trial }: Form): string {
  if (trial?.id === undefined) return "";
  const name = `${trial.profile.name}/${trial.id}`;
  const { lines = 0, rescued = 0 } = outcome?.rules[name] ?? {};
  const shadow = lines === 0 && counts?.shadows[name];
  if (shadow) return dim(`shadowed by ${safe(shadow)}`);
  const guarded = rescued > 0 ? `, guard kept ${number(rescued)}` : "";
  return (lines > 0 ? good : dim)(
    `${counted(lines, "line")}, ${number(counts?.saved[name] ?? 0)} tokens saved${guarded}`,
  );
}

export function FormView({
  state,
  form,
  height,
  keyboard,
}: {
  state: State;
  form: Form;
  height: number;
  keyboard: Keyboard;
}): ReactNode {
  const width = state.size.columns;
  const remarks = (form.remarks ?? []).slice(0, Math.max(0, height - FORM_FRAME - Math.min(4, form.fields.length)));
  const room = height - FORM_FRAME - remarks.length;
  const start = windowStart(form.at, form.fields.length, room);
  const labelWidth = Math.max(...form.fields.map(({ name }) => name.length)) + 3;
  const focused = form.fields[form.at];
  const rows = form.fields.slice(start, start + room).map((field, index) => {
    const current = field === focused;
    const more =
      (index === 0 && start > 0 && "↑") || (index === room - 1 && start + room < form.fields.length && "↓") || " ";
    const faulty = form.faults?.some((fault) => fault.field === field.name);
    const label = fit(
      (current ? both(bold, accent)("▌") : dim(more)) + (faulty ? bad : current ? bold : dim)(field.name),
      labelWidth,
    );
    if (current && !field.choices) {
      return (
        <Box key={field.name}>
          <Rows rows={[label]} width={labelWidth} />
          <Input field={field} width={width - labelWidth} keyboard={keyboard} />
        </Box>
      );
    }
    const value = field.choices ? choices(field, current, width - labelWidth) : safe(textOf(field));
    return <Rows key={field.name} rows={[clip(label + value, width)]} />;
  });
  const fault = form.faults?.find(({ field }) => field === focused?.name) ?? form.faults?.[0];
  const message = fault
    ? bad(safe(`${fault.field && `${fault.field}: `}${fault.cause}`))
    : dim(safe(focused?.help ?? ""));
  return (
    <Box flexDirection="column" height={height}>
      <Rows rows={[titleBar(safe(form.title), effect(state, form), width, true)]} />
      {rows}
      <Rows
        rows={[...remarks, message, focused?.pattern ? matchRemark(state) : ""].map((row) => clip(` ${row}`, width))}
      />
    </Box>
  );
}
