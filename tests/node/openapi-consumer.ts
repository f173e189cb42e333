// What a stranger would write against the types that openapi-typescript makes from openapi.json. It must compile.
import type { components, operations } from "./api";

type Schemas = components["schemas"];
type Answer<Name extends keyof operations> = operations[Name]["responses"] extends {
  200: { content: { "application/json": infer Body } };
}
  ? Body
  : never;

const textsOf = (verses: { text: string }[]) => verses.map((verse) => verse.text);

export const byVerses = (answer: Answer<"getVerses">): string[] =>
  "verses" in answer ? textsOf(answer.verses) : [answer.text];

export const byText = (answer: Answer<"getVerses">): string[] =>
  "text" in answer ? [answer.text] : textsOf(answer.verses);

export const chapter = (answer: Answer<"getChapter">): string[] => textsOf(answer.verses);

export function quartet(answer: Answer<"resolveQuartet">): string[] | number {
  if ("text" in answer) return [answer.text];
  if ("prev" in answer || "scope" in answer) return textsOf(answer.verses);
  if ("verseCounts" in answer) return answer.chapters.length;
  return answer.port;
}

export const details = (answer: Answer<"getDetails">): Schemas["Signed"][] | Schemas["Record"] | undefined =>
  answer?.type === "Entry" ? answer.content.actions : answer?.content.record;

export const activity = ({ valid_activity: listed }: Schemas["Activity"]): number =>
  listed === "NotRequested" ? 0 : listed.Hashes.length;

// @ts-expect-error One verse has no list, so this shows that the types are not `any`.
export const unnarrowed = (answer: Answer<"getVerses">) => answer.verses;
