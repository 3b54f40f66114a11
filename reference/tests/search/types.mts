import type { Stats } from 'node:fs';
import { type Dirent, existsSync } from 'node:fs';
export type { Stats };
export interface Shape { area(): number }
type Pair<T> = [T, T];
declare const missing: string;
namespace OnlyTypes { export type A = 1; }

abstract class Base<T> implements Shape {
  abstract size: T;
  private static readonly count?: number = 1;
  declare ghost: string;
  public ['computed']?: string = 'computed';
  protected sure!: number;
  [key: string]: unknown;
  abstract name(): string;
  area(): number { return Base.count!; }
}
class Square extends Base<number> implements Shape, Object {
  override size = 2;
  public name(): string;
  public name(/* why */ suffix?: string): string { return `square${suffix ?? ''}`; }
}

function first<T>(this: void, pair: Pair<T>, unused?, ...rest: T[]): T { return pair[0]; }
const double = <T,>(
  value: T,
): Pair<
  T
> => [value, value];
function make() {
  return <
    T
  >(value: T) => value;
}
let later!: number;
later = 3 as unknown as number
;[later] = [later + 1] satisfies number[];
const plain = double as any
(console.log as Function)('own line');

const square = new Square();
console.log(first<string>(double('a')), make()(5), later, typeof plain, typeof existsSync);
console.log(square.name(), square.area(), Object.keys(square).join());
