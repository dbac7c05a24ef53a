/** The actions that work on the output as a whole. */
export const wholeOutputRules = [] as const;
