// What preact.js exports, so that the minified copies in vendor/ need not be type-checked.
type Effect = (effect: () => unknown, inputs?: unknown[]) => void;

export const html: (parts: TemplateStringsArray, ...values: unknown[]) => any;
export const render: (tree: unknown, parent: Element) => void;
export const classes: (always: string, flags?: Record<string, unknown>) => string;
export const useEffect: Effect;
export const useLayoutEffect: Effect;
export const useId: () => string;
export const useMemo: <Value>(make: () => Value, inputs: unknown[]) => Value;
export const useRef: (first?: unknown) => { current: any };
export const useState: (first?: unknown) => [any, (next: any) => void];
