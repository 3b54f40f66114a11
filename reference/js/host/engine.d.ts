// What QuickJS has beyond the language.

declare function queueMicrotask(callback: () => void): void;
declare function atob(text: string): string;
declare function btoa(binary: string): string;

declare class DOMException extends Error {
  constructor(message?: string, name?: string);
  readonly code: number;
}
