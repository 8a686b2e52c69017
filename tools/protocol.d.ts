// Written by `python -m tools.page_types`.

declare namespace Api {
  type Requests = {
    advise: AdviseRequest;
    answer: AnswerRequest;
    best: BestRequest;
    bots: BotsRequest;
    briefing: BriefingRequest;
    chances: ChancesRequest;
    check: CheckRequest;
    companies: CompaniesRequest;
    compare: CompareRequest;
    decisions: DecisionsRequest;
    file: FileRequest;
    finish: FinishRequest;
    forecast: ForecastRequest;
    game: GameRequest;
    guesses: GuessesRequest;
    heat: HeatRequest;
    hint: HintRequest;
    ledger: LedgerRequest;
    link: LinkRequest;
    move: MoveRequest;
    open: OpenRequest;
    plan: PlanRequest;
    qr: QrRequest;
    review: ReviewRequest;
    since: SinceRequest;
    sit: SitRequest;
    solve: SolveRequest;
    start: StartRequest;
    subject: SubjectRequest;
    supply: SupplyRequest;
    table: TableRequest;
    turn: TurnRequest;
  };
  type Answers = {
    advise: Advice;
    answer: Look;
    best: Best;
    bots: Look;
    briefing: Briefing;
    chances: Chances;
    check: Checked;
    companies: Earnings;
    compare: Comparison;
    decisions: Decisions;
    file: Look;
    finish: Score;
    forecast: Forecast;
    game: Moment;
    guesses: Guesses;
    heat: Heat;
    hint: Hint;
    ledger: Ledger;
    link: Linked;
    move: Moved;
    open: Opened;
    plan: Plans;
    qr: Picture;
    review: Review;
    since: Since;
    sit: Look;
    solve: Solved;
    start: Facts;
    subject: Standing;
    supply: Supply;
    table: Table;
    turn: Turn;
  };
  type Refusal = {
    error: string;
    plain?: string;
    game?: string;
    at?: number;
    fault?: string;
    retry_after?: number;
  };
  type RivalLoss = {
    company: string;
    player: string | null;
    loses: Array<string>;
    trains: Array<string>;
    over_limit: number;
    revenue: number;
    gain: number;
  };
  type Offer = {
    train: string;
    revenue: number;
    gain: number;
    cost: number;
    optimal: boolean;
    trains: Array<string>;
    phase: string;
    obstacle: string | null;
    discards: Array<string>;
    rusts: Array<string>;
    rivals: Array<RivalLoss>;
    for_rivals: Array<string>;
  };
  type Rusting = {
    train: string;
    by: string;
    sales_before: number | null;
    revenue: number;
  };
  type DividendOption = {
    kind: string;
    revenue: number;
    per_share: number;
    players: Record<string, number>;
    player_cash: Record<string, number>;
    cash: number;
    price: number;
    price_change: number;
    next_train: string | null;
    lacking: number;
  };
  type Share = {
    corporation: string;
    president: string;
    price: number;
    held: number;
    floated: boolean;
    trains: Array<string>;
    revenue: number;
    optimal: boolean;
    per_share: number;
    rusting: Array<Rusting>;
    cash: number;
    next_train: string | null;
    lacking: number;
    treasury_shares: number;
    pool_shares: number;
    heir: string | null;
    could_leave_it: string | null;
    could_leave_it_if_you_buy: string | null;
    actions: Array<string>;
    remarks: Array<string>;
  };
  type MergerOption = {
    minor: string | null;
    corporation: string;
    player: string;
    share: string | null;
    revenue: number;
    gain: number;
    token: string | null;
    token_gain: number;
    trains: Array<string>;
    discards: Array<string>;
    cash: number;
    cash_gain: number;
    expected_trains: Array<string>;
    expected_gain: number;
    actions: Array<string>;
  };
  type Route = {
    train: string;
    hexes?: Array<string>;
    stops?: Array<string>;
  };
  type Run = {
    routes: Array<Route>;
    pullman?: string | Array<string>;
  };
  type Owned = {
    trains: Array<string>;
    tokens: Array<string>;
  };
  type Position = {
    phase: string;
    rules: string;
    company?: string;
    companies: Record<string, Owned>;
    tiles: Record<string, string>;
  };
  type Built = {
    tiles?: Record<string, string>;
    token?: string;
    cost: number;
    revenue: number;
    actions: Array<string>;
    run: Run;
    position: Position;
  };
  type Plan = {
    total: number;
    gain: number;
    turns: Array<Built>;
  };
  type HomeOption = {
    city: string;
    minor: string | null;
    cash: number;
    trains: Array<string>;
    revenue: number;
    expected_trains: Array<string>;
    expected_revenue: number;
    plan: Plan;
    actions: Array<string>;
  };
  type MinorOption = {
    minor: string;
    city: string;
    owner: string | null;
    on_sale: boolean;
    estimated_worth: number;
    most_to_bid: number | null;
    plan: Plan;
  };
  type Option = {
    tiles?: Record<string, string>;
    token?: string;
    cost: number;
    revenue: number;
    actions: Array<string>;
    run: Run;
    position: Position;
    expected_gain: number;
    later_gain: number | null;
    shortfall: number;
    optimal: boolean;
    rivals: Record<string, number> | null;
    consent: Array<string>;
    equivalents: Array<unknown>;
  };
  type Advice = {
    company: string | null;
    base: number;
    trains: Array<Offer>;
    tried: number;
    unproved: number;
    optimal: boolean;
    cash: number | null;
    seconds: number;
    expected_trains: Array<string>;
    expected_phase: string | null;
    expected_base: number;
    rusting: Array<Rusting>;
    dividends: Array<DividendOption>;
    player: string | null;
    shares: Array<Share>;
    mergers: Array<MergerOption>;
    homes: Array<HomeOption>;
    minors: Array<MinorOption>;
    assumptions: Array<string>;
    options: Array<Option>;
  };
  type About = {
    id: string;
    version: string;
    moves?: number;
    round?: string;
    hints?: boolean;
    latest?: number;
    players?: Array<string>;
    finished?: boolean;
  };
  type Seat = {
    name: string;
    taken: "here" | "elsewhere" | "away" | null;
  };
  type OpenQuestion = {
    id: string;
    waiting: Array<number>;
    own: boolean;
    request: string;
    reason: string;
    svg: string | null;
  };
  type News = {
    id: string;
    text: string;
    own: boolean;
  };
  type Devices = {
    moment: string;
    role: "seats" | "score" | "watch" | null;
    plays: Array<number>;
    answers: Array<number>;
    seats: Array<Seat>;
    scorer: "here" | "elsewhere" | "away" | null;
    has_stand_in: boolean;
    can_redo: boolean;
    question: OpenQuestion | null;
    news: News | null;
  };
  type File = {
    name: string;
    writable: boolean;
    serving: string;
    stamp: string;
    position: Position | null;
    game: string | null;
    about?: About;
    bots?: Array<string | null>;
    devices?: Devices;
    error?: string;
  };
  type Look = {
    file: File | null;
  };
  type Click = {
    text: string;
    times: number;
    side: string | null;
  };
  type Clicks = {
    stops: Array<Click>;
  };
  type Result = {
    company: string;
    revenue: number;
    optimal: boolean;
    upper_bound: number;
  };
  type Stop = {
    hex: string;
    name: string;
    value: number;
  };
  type RouteItems = {
    train: string;
    hexes: Array<string>;
    stops: Array<Stop>;
    bonus: number;
    revenue: number;
  };
  type Items = {
    company: string;
    routes: Array<RouteItems>;
    pullman: Array<Stop>;
    idle: Array<string>;
    total: number;
    dividend: Record<string, number>;
  };
  type View = {
    svg: string;
    lines: Array<string>;
    items: Items | null;
  };
  type Lifted = {
    index: number;
    reason: string;
  };
  type Best = {
    clicks: Array<Clicks>;
    auto_routing: boolean | null;
    labels: Array<string>;
    result: Result | null;
    view: View;
    warnings: Array<string>;
    lifted: Array<Lifted>;
    will_buy: Array<string> | null;
  };
  type Briefing = {
    clicks: Array<Clicks>;
    auto_routing: boolean | null;
  };
  type RoundChances = {
    round: string;
    action: number | null;
    wins: Record<string, number>;
  };
  type Chances = {
    chances: Array<RoundChances>;
  };
  type Violation = {
    message: string;
    hexes: Array<string>;
  };
  type Report = {
    company: string;
    legal: boolean;
    revenue: number | null;
    earns: number | null;
    violations: Array<Violation>;
    best: number;
    gap: number | null;
    optimal: boolean;
    run: Run;
  };
  type Checked = {
    report: Report;
    added: Array<Array<string>>;
    view: View;
    best_view: View;
    move: string;
    warnings: Array<string>;
  };
  type Earning = {
    revenue: number;
    optimal: boolean;
    doubtful: boolean;
    will_buy: Array<string> | null;
  };
  type Earnings = {
    companies: Record<string, Earning>;
  };
  type CompanyChange = {
    before: number | null;
    after: number | null;
    change: number;
    company: string;
  };
  type PlayerChange = {
    before: number | null;
    after: number | null;
    change: number;
    player: string;
  };
  type Comparison = {
    companies: Array<CompanyChange>;
    players: Array<PlayerChange>;
    optimal: boolean;
  };
  type Decision = {
    action: number;
    round: string;
    player: string;
    company: string | null;
    move_text: string;
    better_text: string;
    cost: number;
    noise: number;
  };
  type Decisions = {
    decisions: Array<Decision>;
  };
  type Ending = {
    last_round: string;
    worth: Record<string, number>;
  };
  type Worth = {
    name: string;
    before: number;
    cash: number;
    shares: number;
    worth: number;
  };
  type RoundPaid = {
    round: string;
    pays: Record<string, number>;
  };
  type PriceMove = {
    company: string;
    before: number | null;
    price: number;
  };
  type Score = {
    winner: string;
    ending: string;
    other: string | null;
    other_ending: Ending | null;
    winners: Array<string>;
    start: string;
    optimal: boolean;
    operated: Array<string>;
    players: Array<Worth>;
    rounds: Array<RoundPaid>;
    prices: Array<PriceMove>;
    forced: Array<string>;
    assumptions: Array<string>;
  };
  type PlayerForecast = {
    name: string;
    worth: number;
    low: number;
    high: number;
    wins: number;
    chance: string;
  };
  type Forecast = {
    players: Array<PlayerForecast>;
  };
  type Acting = {
    seat: number;
    player: string;
    company: string | null;
  };
  type Operating = {
    company: string;
    waiting: Array<string>;
  };
  type Auction = {
    minor: string | null;
    leader: string | null;
    high_bid: number | null;
    unsold: Record<string, string>;
  };
  type Point = {
    x: number;
    y: number;
  };
  type Prices = {
    min: number;
    max: number;
    step: number;
  };
  type Choice = {
    group: string;
    subject: string | null;
    label: string;
    detail?: string;
    hex?: string;
    city?: Point;
    svg?: string;
    request?: string;
    reason?: string;
    text: string;
    verb: string;
    tile?: string;
    cost?: number;
    range?: Prices;
    template?: string;
    consent?: Array<string>;
  };
  type Player = {
    name: string;
    cash: number;
    worth: number;
    minors: Array<string>;
    shares: Record<string, number>;
    certificates: number;
    bankrupt: boolean;
  };
  type Company = {
    name: string;
    kind: "minor" | "corporation";
    president: string;
    cash: number;
    trains: Array<string>;
    tokens: Array<string>;
    spare_tokens: number;
    price?: number;
    cell?: Array<number>;
    rank?: number;
    floated?: boolean;
    treasury?: number;
    pool?: number;
  };
  type Stock = {
    train: string;
    price: number;
    new: number | null;
    pool: number;
    on_sale: boolean;
  };
  type Outcome = {
    worth: Record<string, number>;
    winners: Array<string>;
  };
  type Status = {
    finished: boolean;
    phase: string;
    round: string;
    step: string | null;
    prompt: string;
    options: Array<string>;
    actions: number;
    acting: Acting | null;
    operating: Operating | null;
    auction: Auction | null;
    choices: Array<Choice>;
    players: Array<Player>;
    companies: Array<Company>;
    position: Position;
    priority: string;
    certificate_limit: number;
    bank: number;
    bank_broken: boolean;
    market: Array<Array<number>>;
    trains: Array<Stock>;
    best_run: Result | null;
    result: Outcome | null;
  };
  type Logged = {
    text: string;
    heading: boolean;
    move: number;
  };
  type Control = {
    group: string;
    subject: string | null;
    label: string;
    detail?: string;
    hex?: string;
    city?: Point;
    svg?: string;
    request?: string;
    reason?: string;
  };
  type Question = {
    player: string;
    choice: Control;
  };
  type Moment = {
    game: string;
    about: About;
    move_ids: Array<number>;
    status: Status;
    log: Array<Logged>;
    view: View;
    duty: string | null;
    question: Question | null;
  };
  type TileGuess = {
    tile: string | null;
    svg: string;
    revenue: number;
  };
  type Guess = {
    hex: string;
    choices: Array<TileGuess>;
  };
  type UnsureTile = {
    hex: string;
    svg: string;
  };
  type Guesses = {
    guesses: Array<Guess>;
    unsure: Array<UnsureTile>;
  };
  type HeatSpot = {
    place: string;
    gain: number;
    tiles: Record<string, string>;
    cost: number;
    obstacle: string | null;
  };
  type Heat = {
    company: string;
    kind: "tokens" | "track";
    trains: Array<string>;
    base: number;
    optimal: boolean;
    spots: Array<HeatSpot>;
    svg: string;
  };
  type Hint = {
    action: string;
    text: string;
    reason: string;
    hex: string | null;
  };
  type LedgerLine = {
    action: number;
    round: string;
    payer: number | string;
    payee: number | string;
    amount: number;
    cause: string;
    company: string;
    payer_cash: number;
    payee_cash: number;
  };
  type RoundSums = {
    round: string;
    players: Record<string, number>;
    companies: Record<string, number>;
  };
  type Ledger = {
    players: Array<string>;
    payments: Array<LedgerLine>;
    rounds: Array<RoundSums>;
    csv: string;
    all_rounds: Array<string>;
    all_companies: Array<string>;
  };
  type Opened = {
    position: Position;
    game: string | null;
    about?: About;
    at?: number | null;
  };
  type Linked = {
    name: string;
    version: string;
    over: boolean;
    opened: Opened | null;
  };
  type Moved = {
    file: File;
    moment: Moment | null;
  };
  type Way = {
    places: Array<string>;
    turns: number | null;
    at_least: number | null;
    obstacle: string | null;
    plan: Plan | null;
    text: string;
  };
  type Plans = {
    company: string;
    turns: number;
    base: number;
    optimal: boolean;
    cash: number | null;
    seconds: number;
    assumptions: Array<string>;
    way: Way | null;
    plans: Array<Plan>;
    proof: string;
  };
  type Picture = {
    svg: string;
  };
  type LogLine = {
    text: string;
    heading: boolean;
  };
  type Step = {
    action: number;
    round: string;
    log: Array<LogLine>;
  };
  type AuditedRun = {
    action: number;
    round: string;
    company: string;
    player: string;
    ran: number;
    paid: number;
    best: number;
    optimal: boolean;
    legal: boolean;
    notes: Array<string>;
    position: Position;
    run: Run;
    best_run: Run | null;
    stated: boolean;
    losses: Record<string, number>;
    company_loss: number;
    lost: number;
  };
  type Total = {
    name: string;
    runs: number;
    missed: number;
    ran: number;
    best: number;
    lost: number;
    own_loss: number;
    lost_by_others: number;
  };
  type RoundWorth = {
    round: string;
    worth: Record<string, number>;
    action: number;
    ended: boolean;
  };
  type Review = {
    summary: string;
    missed: number;
    steps: Array<Step>;
    runs: Array<AuditedRun>;
    players: Array<Total>;
    companies: Array<Total>;
    warnings: Array<string>;
    worths: Array<RoundWorth>;
    income: Record<string, Record<string, number>>;
    sources: Record<string, string>;
  };
  type Since = {
    log: Array<LogLine>;
    before: Position;
  };
  type Solved = {
    position: Position;
    result: Result | null;
    warnings: Array<string>;
  };
  type Centre = {
    sides: Array<number>;
    slots: Array<Point>;
  };
  type Hex = {
    x: number;
    y: number;
    name: string | null;
    stop: boolean;
    kind: string;
    around: Array<string | null>;
    centres: Array<Centre>;
    lays: Array<string>;
    token_moves: Record<string, Record<string, Record<string, Array<Array<number>>>>>;
  };
  type Box = {
    x: number;
    y: number;
    width: number;
    height: number;
  };
  type Lay = {
    colour: string;
    count: number;
    upgrades: Array<string>;
    centres: Array<Centre>;
    svg: string;
  };
  type Atlas = {
    box: Box;
    maps: Array<string>;
    lays: Record<string, Lay>;
  };
  type Inks = {
    name: string;
    colour: string;
    ink_on: string;
    ink_of: string;
  };
  type Labels = {
    corporations: Record<string, Inks>;
    hexes: Record<string, string>;
  };
  type City = {
    hex: string;
    city: number;
  };
  type Charter = {
    name: string;
    minor: boolean;
    colour: string;
    home: City | null;
  };
  type Stage = {
    colour: string;
    late: boolean;
    trains: Array<string>;
    rusted: Array<string>;
    pullmans: Record<string, Record<string, Array<number>>>;
  };
  type Following = {
    least: number;
    most: number;
    give_up: number;
  };
  type Facts = {
    hexes: Record<string, Hex>;
    atlas: Atlas;
    box: Labels;
    charts: Record<string, Array<Array<number>>>;
    companies: Array<Charter>;
    phases: Array<string>;
    stages: Record<string, Stage>;
    trains: Array<string>;
    max_trains: number;
    rules: Record<string, string>;
    default_rules: string;
    options: Array<string>;
    seats: number;
    bots: Array<string>;
    following: Following;
    positions: Record<string, Position>;
    file: File | null;
    guest_path: string | null;
    links: Array<string>;
  };
  type WhatIf = {
    kind: string;
    hex?: string;
    tile?: string;
    over?: string;
    company?: string;
    city?: string;
    train?: string;
    trains?: Array<string>;
    minor?: string;
    corporation?: string;
    phase?: string;
    rules?: string;
    text?: string;
    turn?: string;
  };
  type Tried = {
    what_if: WhatIf;
    caption: string;
    status: "played" | "changed" | "lapsed";
    reason: string;
    moves: Array<string>;
  };
  type Standing = {
    position: Position;
    line: Array<Tried>;
    legal: boolean;
    moment: Moment | null;
    about: About | null;
    round?: string;
  };
  type TileStock = {
    tile: string;
    colour: string;
    left: number;
    total: number;
    upgrades: Array<string>;
  };
  type Supply = {
    tiles: Array<TileStock>;
  };
  type Table = {
    game: string;
    text: string;
    warnings: Array<string>;
    bank: number | null;
    unsure: Array<string>;
  };
  type Payout = {
    kind: string;
    players: Array<number>;
    company: number;
    per_share: number | null;
    price: number | null;
  };
  type TurnEnding = {
    move: string;
    label: string;
    payout: Payout | null;
    obstacle: string | null;
    question: string | null;
  };
  type Turn = {
    entered: Array<string>;
    position: Position;
    revenue: number;
    best: Result | null;
    view: View;
    offers: Array<Choice>;
    endings: Array<TurnEnding>;
  };
  type AdviseRequest = {
    position?: Position | null;
    game?: string | null;
    at?: number | null;
    what_ifs?: Array<WhatIf>;
    company?: string | null;
    first_turn?: boolean;
    time_limit?: number;
  };
  type AnswerRequest = {
    device: string;
    request: string;
    question: string;
    agree: boolean;
  };
  type BestRequest = {
    position?: Position | null;
    game?: string | null;
    at?: number | null;
    what_ifs?: Array<WhatIf>;
    company?: string | null;
    pins?: Array<Route>;
    time_limit?: number;
  };
  type BotsRequest = {
    device: string;
    request: string;
    game: string;
    bots: Array<string | null>;
  };
  type BriefingRequest = {
    game: string;
    time_limit?: number;
  };
  type ChancesRequest = {
    game: string;
  };
  type CheckRequest = {
    position: Position;
    run: Run;
    add_towns?: boolean;
    time_limit?: number;
  };
  type CompaniesRequest = {
    position?: Position | null;
    game?: string | null;
    at?: number | null;
    what_ifs?: Array<WhatIf>;
    time_limit?: number;
  };
  type CompareRequest = {
    position?: Position | null;
    game?: string | null;
    at?: number | null;
    what_ifs?: Array<WhatIf>;
    time_limit?: number;
  };
  type DecisionsRequest = {
    game: string;
  };
  type FileRequest = {
    device?: string | null;
    known?: string | null;
  };
  type FinishRequest = {
    game: string;
    at?: number | string | null;
    what_ifs?: Array<WhatIf>;
    time_limit?: number;
  };
  type ForecastRequest = {
    game: string;
    at?: number | null;
    what_ifs?: Array<WhatIf>;
  };
  type NewGame = {
    players: Array<string>;
    rules?: string;
    options?: Array<string>;
  };
  type GameRequest = {
    game?: string | null;
    new?: NewGame | null;
    action?: string | Run | null;
    undo?: boolean;
    bot_move?: boolean;
    answers?: Array<boolean>;
    at?: number | string | null;
    become?: string | null;
    bots?: Array<string | null>;
  };
  type GuessedHex = {
    hex: string;
    tiles: Array<string | null>;
  };
  type Upgrade = {
    hex: string;
    tile: string;
  };
  type GuessesRequest = {
    position: Position;
    tiles: Array<GuessedHex>;
    upgrades?: Array<Upgrade>;
    time_limit?: number;
  };
  type HeatRequest = {
    kind: "tokens" | "track";
    position?: Position | null;
    game?: string | null;
    at?: number | null;
    what_ifs?: Array<WhatIf>;
    company?: string | null;
    first_turn?: boolean;
    time_limit?: number;
  };
  type HintRequest = {
    game: string;
    at?: number | null;
    what_ifs?: Array<WhatIf>;
  };
  type LedgerRequest = {
    game: string;
    player?: number | null;
    company?: string | null;
    round?: string | null;
  };
  type LinkRequest = {
    link: string;
    known?: string | null;
  };
  type MoveRequest = {
    device: string;
    request: string;
    moment: string;
    action?: string | Run | null;
    undo?: boolean;
    redo?: boolean;
    bot_move?: boolean;
  };
  type OpenRequest = Blob;
  type PlanRequest = {
    position?: Position | null;
    game?: string | null;
    at?: number | null;
    what_ifs?: Array<WhatIf>;
    company?: string | null;
    first_turn?: boolean;
    turns?: number | null;
    to?: Array<string>;
    top?: number;
    trains?: Array<string>;
    time_limit?: number | null;
  };
  type QrRequest = {
    text: string;
  };
  type ReviewRequest = {
    game: string;
    time_limit?: number;
  };
  type SinceRequest = {
    game: string;
    seats: Array<number>;
  };
  type SitRequest = {
    device: string;
    request: string;
    seats?: Array<number>;
    score?: boolean;
    watch?: boolean;
    take_over?: boolean;
  };
  type SolveRequest = {
    position: Position;
    lay?: unknown;
    pins?: Array<Route>;
    time_limit?: number;
  };
  type StartRequest = {
  };
  type SubjectRequest = {
    position?: Position | null;
    game?: string | null;
    at?: number | null;
    what_ifs?: Array<WhatIf>;
  };
  type SupplyRequest = {
    position: Position;
  };
  type TableRequest = {
    table: Record<string, unknown>;
    operated?: Array<string>;
  };
  type TurnRequest = {
    game: string;
    moves?: Array<string | Run>;
  };
}
