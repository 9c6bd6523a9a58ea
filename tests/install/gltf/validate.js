// Runs the Khronos validator on each glTF file in a folder. Fails on any error or warning, or if there is no file.
const fs = require("fs");
const path = require("path");
const validator = require("gltf-validator");

async function validate(folder) {
  const names = fs.readdirSync(folder).filter((name) => /\.(glb|gltf)$/.test(name));
  const read = (name) => new Uint8Array(fs.readFileSync(path.join(folder, name)));
  const externalResourceFunction = async (uri) => read(decodeURIComponent(uri));
  let faults = names.length === 0 ? 1 : 0;
  for (const name of names) {
    const { issues, info } = await validator.validateBytes(read(name), { externalResourceFunction });
    console.log(`${name}: ${info.totalTriangleCount} triangles, ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
    issues.messages.filter((issue) => issue.severity <= 1).slice(0, 5).forEach((issue) => console.log(issue));
    faults += issues.numErrors + issues.numWarnings;
  }
  process.exitCode = faults === 0 ? 0 : 1;
}

validate(process.argv[2]);
