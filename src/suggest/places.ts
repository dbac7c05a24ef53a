import { CHANGED_PATH } from "../engine/changed-paths.ts";

const PLACE = /[^\s:("']*\.[A-Za-z]\w{0,5}(?::\d+|\(\d+,\d+|",? line \d+| (?:on )?line \d+)/;
/** A finding, a frame or a search hit: the line is about the place that it starts with. */
const ABOUT_A_PLACE =
  /^\W*(?:(?:at|File|from|in) (?:\S+ ?\()?"?)?(?:\S*\.[A-Za-z]\w{0,5}(?::\d|\(\d+,\d|", line \d)|\S*\/\S*\.[A-Za-z]\w{0,5}:)|^\s*\d+:\d+ +(?:error|warning)\b/;
const LONGEST_READ = 400;

/**
 * Whether each line points into the code or names a changed path. A logger's own place, which recurs on at least `usual` lines behind
 * something else, does not.
 */
export function pointingLines(lines: readonly string[], usual: number): boolean[] {
  const starts = lines.map((line) => line.slice(0, LONGEST_READ));
  const places = starts.map((line) => (/\.[A-Za-z]\w{0,5}[:(" ]/.test(line) ? PLACE.exec(line)?.[0] : undefined));
  const kin = Map.groupBy(places, (place) => place);
  return starts.map((line, at) => {
    const place = places[at];
    return (
      (place !== undefined && (kin.get(place)?.length ?? 0) < usual) ||
      ABOUT_A_PLACE.test(line) ||
      CHANGED_PATH.test(line)
    );
  });
}
