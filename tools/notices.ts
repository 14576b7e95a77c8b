import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { bundledPackages, go } from "./esbuild.js";

/** The licences of seqlens and of everything that was compiled or bundled into it. */
export function notices(): string {
  const template = "{{with .Module}}{{.Path}}\t{{.Dir}}{{end}}";
  const modules = go("list", "-deps", "-f", template, "./wasm").split("\n").filter(Boolean);
  const packages = [...bundledPackages].sort().map((folder) => `${folder.split("node_modules/").at(-1)}\t${folder}`);
  const namesByLicence = new Map<string, string[]>();
  for (const line of new Set([...modules.reverse(), `Go\t${go("env", "GOROOT")}`, ...packages])) {
    const [name = "", folder = ""] = line.split("\t");
    const file = readdirSync(folder).find((entry) => /^(licen[cs]e|copying)/i.test(entry));
    const licence = file
      ? readFileSync(join(folder, file), "utf8").trim()
      : `Licence: ${JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).license}`;
    namesByLicence.set(licence, [...(namesByLicence.get(licence) ?? []), name]);
  }
  return [...namesByLicence].map(([licence, names]) => `== ${names.join(", ")}\n\n${licence}\n`).join("\n");
}
