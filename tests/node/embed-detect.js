// Reads a vocabulary with `texts` from standard input, and prints the references that the embed finds in each text.
import { readFileSync } from "node:fs";
import { format } from "../../edge/references/spans.js";
import { detector } from "../../templates/embed/detect.js";

const { texts, ...vocabulary } = JSON.parse(readFileSync(0, "utf8"));
const detect = detector(vocabulary);
console.log(JSON.stringify(texts.map((text) => [...detect(text)].filter(Boolean).map(({ span }) => format(span)))));
