// The plugins that only the static site needs.

import pictures from "./pictures.js";
import runAll from "./run_all.js";
import saving from "./saving.js";

export default [...saving, runAll, ...pictures];
