/** Makes a function from its parameters' names followed by its body, as the Function constructor does. */
export type FunctionMaker = (...namesAndBody: string[]) => unknown;

let maker: FunctionMaker | undefined;
let loading: Promise<void> | undefined;

/** The build points regl's one use of the Function constructor here. */
export const makeFunction: FunctionMaker = (...namesAndBody) => maker!(...namesAndBody);

/** Returns a promise while regl cannot yet run its generated code: under a policy that forbids the constructor. */
export function prepareGeneratedCode(): Promise<void> | undefined {
  if (maker || loading) return loading;
  try {
    maker = Function;
    maker('');
  } catch {
    maker = undefined;
    loading = import('./interpreter.js')
      .then(({ interpret }) => void (maker = interpret))
      .finally(() => (loading = undefined));
  }
  return loading;
}
