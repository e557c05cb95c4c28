// Runs a Python script in a distribution of Pyodide, with all its packages loaded.
//
//     node run_in_pyodide.mjs DISTRIBUTION SCRIPT OUTPUT
//
// The script's `main()` returns files by their names, and they are written to the folder OUTPUT.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const env = {
  PYTHONHASHSEED: "0", // so that publishing again gives the same files
  PYTHONNODEBUGRANGES: "1", // code is compiled with lines but no columns, and is a fifth smaller
};
const [distribution, script, output] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(join(distribution, "pyodide.mjs")));
  const lock = JSON.parse(readFileSync(join(distribution, "pyodide-lock.json")));
  const packages = Object.keys(lock.packages);
  const pyodide = await loadPyodide({ indexURL: distribution, packages, env });
  const files = pyodide.runPython(`${readFileSync(script, "utf8")}\nmain()`);
  mkdirSync(output, { recursive: true });
  for (const [name, content] of Object.entries(files.toJs())) {
    writeFileSync(join(output, name), content);
  }
} catch (error) {
  console.error(String(error)); // Node's own report would quote a megabyte of Pyodide's source
  process.exit(1);
}
