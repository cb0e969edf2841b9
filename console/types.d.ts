// The console is JavaScript with types in comments, so that the server builds without Node.

import type { Chart as ChartClass } from "chart.js";

declare global {
  const Chart: typeof ChartClass; // From chart.min.js.
}
