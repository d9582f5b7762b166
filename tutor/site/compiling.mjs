// Run by Node.js: compile the site's Python with its own Pyodide, whose version it must be.
// Arguments: Pyodide's folder, and the folder of the zip files, which are replaced.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const ZIP_FILES = ["python_stdlib.zip", "numpy.zip", "tutor.zip"];
const [pyodide, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodide, "pyodide.mjs")).href);
// Tracebacks will have no column numbers, which would make the files a quarter larger.
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
for (const name of ZIP_FILES) python.FS.writeFile(name, readFileSync(join(folder, name)));
python.runPython(`
import importlib.util, marshal, shutil, site, sys, zipfile

def compile_zip(path, is_wanted):
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(f"new {path}", "w") as compiled:
        for name in source.namelist():
            content = source.read(name)
            if name.endswith(".py") and is_wanted(name):
                code = compile(content, name, "exec", optimize=2)
                name, content = name + "c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            compiled.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)

for path in ("numpy.zip", "tutor.zip"):
    compile_zip(path, lambda name: True)
    shutil.unpack_archive(path, site.getsitepackages()[0])

# Compiled, the standard library is half as large again. So only what starts the tutor is.
importlib.invalidate_caches()
import tutor.live.host
files = [getattr(module, "__file__", None) or "" for module in sys.modules.values()]
imported = {file.partition(".zip/")[2] for file in files}
compile_zip("python_stdlib.zip", lambda name: name in imported)
`);
for (const name of ZIP_FILES) writeFileSync(join(folder, name), python.FS.readFile(`new ${name}`));
