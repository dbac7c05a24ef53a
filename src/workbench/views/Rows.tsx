import { Box, Transform } from "ink";
import type { ReactNode } from "react";

/**
 * Rows that are styled, safe and cut to size already. They enter Ink as transforms of a placeholder, which spares it
 * measuring and sanitising each again and more than halves the time of a frame.
 */
export function Rows({
  rows,
  width,
  height = rows.length,
}: {
  rows: string[];
  width?: number;
  height?: number;
}): ReactNode {
  return (
    <Box flexDirection="column" flexShrink={0} width={width} height={height}>
      {rows.slice(0, height).map((row, at) => (
        <Transform key={at} transform={() => row}>
          .
        </Transform>
      ))}
    </Box>
  );
}
