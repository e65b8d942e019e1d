// `assemble.js` gives these their values.
declare const WORKER_SCRIPT: string;
declare const SAMPLE_TEXTS: Record<string, string>;
