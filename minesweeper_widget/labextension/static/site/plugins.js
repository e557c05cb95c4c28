// The plugins that only the static site needs.

import longOutput from "./long_output.js";
import pictures from "./pictures.js";
import runAll from "./run_all.js";
import saving from "./saving.js";

export default [...saving, runAll, longOutput, ...pictures];
