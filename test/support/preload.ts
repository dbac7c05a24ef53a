import { afterAll } from "bun:test";
import { removeScratch } from "./binary.ts";

afterAll(removeScratch);
