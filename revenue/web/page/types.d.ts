// The types that all of the page's scripts use. Only `tsc` reads this file.

/** What a view gives: nodes and text in nested lists. False, null and undefined leave nothing. */
type Content = Node | string | number | boolean | null | undefined | Content[];

type Point = Api.Point;
type Position = Api.Position;

/** The subject as it stands, with its what-ifs. `position` names the company that is asked about. */
type Now = Api.Standing;

/** An event of a field, or of a form. */
type FieldEvent = Event & { target: HTMLInputElement };
type FormEvent = Event & { target: HTMLFormElement };

type Progress = { done: number; total: number; text: string };

/** What the served page and the bundle do differently. Each has its own host.js. */
type Host = {
  start: () => void;
  /** A link to a game on 18xx.games. */
  openLink: (link: string) => unknown;
  /** What follows the # of the page's address. */
  takeLink?: (ending: string) => unknown;
  openButton?: () => Content;
  followButton?: (now: Api.Moment) => Content;
  settings?: () => Content;
};
