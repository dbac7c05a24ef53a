const TOOLS: [variable: string, argv: string[]][] = [
  ["WAYLAND_DISPLAY", ["wl-copy"]],
  ["DISPLAY", ["xclip", "-selection", "clipboard"]],
  ["DISPLAY", ["xsel", "--clipboard", "--input"]],
  ["PATH", ["pbcopy"]],
  ["PATH", ["clip.exe"]],
];

/** Copies text and says how. Over SSH a native tool would fill the wrong machine's clipboard, so OSC 52 is used. */
export async function copyText(text: string): Promise<string> {
  const remote = process.env.SSH_CONNECTION ?? process.env.SSH_TTY;
  for (const [variable, argv] of remote ? [] : TOOLS) {
    if (!process.env[variable] || !Bun.which(argv[0] as string)) continue;
    const tool = Bun.spawn(argv, { stdin: Buffer.from(text), stdout: "ignore", stderr: "ignore", timeout: 2000 });
    if ((await tool.exited) === 0) return `with ${argv[0]}`;
  }
  process.stdout.write(`\x1b]52;c;${Buffer.from(text).toString("base64")}\x07`);
  return "through the terminal (OSC 52)";
}
