// Compiles only while api.d.ts declares exactly the calls that client.js has, with the same types.
import type * as Declared from "../../templates/client/api.js";
import type * as Written from "../../templates/client/client.js";

type Public<T> = { [Key in keyof T]: T[Key] };
type Shape<Module extends Record<string, new (...given: any) => any>> = {
  [Name in keyof Module]: [ConstructorParameters<Module[Name]>, Public<InstanceType<Module[Name]>>];
};

export const asDeclared = (written: Shape<typeof Written>): Shape<typeof Declared> => written;
export const asWritten = (declared: Shape<typeof Declared>): Shape<typeof Written> => declared;
