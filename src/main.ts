import { dispatch } from "./cli/commands.ts";

process.exit(await dispatch(process.argv.slice(2)));
