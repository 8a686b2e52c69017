// The types that all of the page's scripts use. Only `tsc` reads this file.

/** An answer of the engine or a part of one, as docs/web-api.md describes it. */
// biome-ignore lint/suspicious/noExplicitAny: the routes' answers have no schema to check against
type Json = any;

/** What a view gives: nodes and text in nested lists. False, null and undefined leave nothing. */
type Content = Node | string | number | boolean | null | undefined | Content[];

type Point = { x: number; y: number };

type Position = {
  phase: string;
  rules: string;
  company?: string;
  companies: Record<string, { trains: string[]; tokens: string[] }>;
  tiles: Record<string, string>;
};

/** A city, a town or a junction, with the sides that it joins and the places of its tokens. */
type Centre = { sides: number[]; slots: Point[] };
