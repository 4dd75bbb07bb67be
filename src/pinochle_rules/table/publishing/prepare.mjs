// Runs prepare.py under Pyodide, in the folder in which a site is being built.

import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide/pyodide.mjs"));
// Without the columns of its lines, compiled code is a sixth smaller.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/work", process.cwd());
pyodide.mountNodeFS("/table", `${process.cwd()}/table`);
try {
  pyodide.runPython(`
import sys
sys.path.insert(0, "/table")
from pinochle_rules.table.publishing import prepare
prepare.main()
`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
