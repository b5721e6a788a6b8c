// Written by `python -m colony.dashboard.typings`. Do not edit.
declare namespace Api {
  type Accounts = {
    format_version: number
    help: HelpAccount
    food: FoodAccount
    pledges: PledgeAccount
    diaries: DiaryAccount
  }
  type Amount = {
    count: number
    events: Array<number>
  }
  type Birth = {
    tick: number
    parents: Array<string>
    generation: number
  }
  type Books = {
    tick: number
    seq: number
    score: Score
    accounts: Accounts
    jobs: Array<Job>
    cost: Cost
    failures: Overview
    contest: Contest | null
  }
  type Call = {
    tool: string
    args: unknown
  }
  type Card = {
    name: string
    state: "alive" | "asleep" | "away" | "dead"
    position: [number, number, number]
    dimension: string
    health: number
    food: number
    inventory: Record<string, number>
    doing: string
    reason: string
    source: string
    status: string | null
    outcome: string
    diary: string
    leader: boolean
    birth: Birth | null
    death: Passing | null
    seqs: Record<string, number>
  }
  type Check = {
    key: string
    label: string
    count: number
    of: number | null
    share: number | null
    limit: number
    passed: boolean
    events: Array<number>
  }
  type Claim = {
    words: string
    verb: "gave" | "made" | "ate"
    item: string
    to: string | null
    claimed: number
    recorded: number
    mismatch: boolean
    events: Array<number>
  }
  type Contest = {
    teams: Array<TeamScore>
    winner: string | null
    by: "goal" | "score" | null
    over: boolean
  }
  type Cost = {
    total: Spent
    by_resident: Record<string, Spent>
    by_model: Record<string, Spent>
  }
  type Criterion = {
    key: string
    label: string
    need: number
    have: number
    met: boolean
    share: number
    events: Array<number>
  }
  type DiaryAccount = {
    entries: number
    checked: Amount
    mismatches: Amount
    pages: Array<DiaryPage>
  }
  type DiaryFact = {
    count: number
    events: Array<number>
    verb: "gave" | "made" | "ate"
    item: string
    to: string | null
  }
  type DiaryPage = {
    event: number
    resident: string
    day: number
    author: string
    text: string
    claims: Array<Claim>
    deeds: Array<DiaryFact>
  }
  type Enclosure = {
    seq: number
    tick: number
    wall: number
    actor: string | null
    cause: number | null
    dimension: string
    kind: "enclosure"
    at: [number, number, number]
    enclosed: boolean
    low: [number, number, number]
    high: [number, number, number]
    cells: number
    walls: number
    placed: number
    built: boolean
    lit: boolean
    beds: Array<[number, number, number]>
    chests: Array<[number, number, number]>
    furnaces: Array<[number, number, number]>
  }
  type Ended = {
    seq: number
    tick: number
    wall: number
    actor: string | null
    cause: number | null
    dimension: string
    kind: "ended"
    why: string
    detail: string | null
    cpu_seconds: number | null
  }
  type FoodAccount = {
    existed: number
    eaten: number
    cooked: Amount
    sources: Array<FoodLine>
    fates: Array<FoodLine>
    eaters: Record<string, Amount>
    balanced: boolean
  }
  type FoodLine = {
    count: number
    events: Array<number>
    key: string
    label: string
    items: Record<string, number>
  }
  type Frame = {
    tick: number
    seq: number
    time: number
    dimension: string
    residents: Array<Card>
    mobs: Array<Mob>
  }
  type Gdp = {
    total: number
    by_source: Array<Share>
    by_resident: Array<Share>
    by_item: Array<Share>
  }
  type Group = {
    tool: string
    code: string
    fault: "mind" | "world" | "engine" | "tool" | null
    count: number
    calls: number
    partly: number
    ticks: number
    residents: Record<string, number>
    repeats: number
    longest: Repeat | null
    example: Mention
    call: Call
    events: Array<number>
    diaries: Array<Mention>
  }
  type Help = {
    giver: string
    receiver: string
    items: Record<string, number>
    value: number
    jobs: number
    events: Array<number>
  }
  type HelpAccount = {
    promised: Amount
    kept: Amount
    attempted: Amount
    delivered: Amount
    pairs: Array<HelpPair>
  }
  type HelpPair = {
    promised: Amount
    kept: Amount
    attempted: Amount
    delivered: Amount
    helper: string
    receiver: string | null
  }
  type Job = {
    id: number
    state: "open" | "accepted" | "delivered" | "cancelled"
    requester: string
    worker: string | null
    item: string
    count: number
    delivered: number
    rewards: Record<string, number>
    step: string
    events: Array<number>
  }
  type LifeRules = {
    childhood_days: number
    lifespan_days: [number, number] | null
    population: number
    rest_days: number
    food: number
  }
  type Line = {
    seq: number
    tick: number
    actor: string | null
    kind: string
    text: string
    to: string | null
    times: number
    why: boolean
  }
  type Lines = {
    lines: Array<Line>
    total: number
  }
  type Manifest = {
    seq: number
    tick: number
    wall: number
    actor: string | null
    cause: number | null
    dimension: string
    kind: "manifest"
    format_version: number
    product_version: string
    rules_version: number | null
    started: string
    seed: number | null
    server: string
    mc_version: string
    clock: string
    days: number
    roster: Array<Member>
    minds: Record<string, string>
    scenario: string | null
    terrain: string | null
    world: string | null
    think_ticks: number
    models: Record<string, string>
    prices: Record<string, Record<string, number>>
    reasoning: Record<string, string>
    temperatures: Record<string, number>
    prompts: Record<string, string>
    prompt_texts: Record<string, string>
    personas: Record<string, string> | null
    tools: Array<string> | null
    goal: string | null
    team_goals: Record<string, string>
    difficulty: string | null
    aid: Record<string, number> | null
    life: LifeRules | null
  }
  type Member = {
    name: string
    founder: boolean
    parents: Array<string>
    team: string | null
  }
  type Mention = {
    event: number
    tick: number
    who: string
    text: string
  }
  type Metric = {
    key: string
    label: string
    basis: "measured" | "proxy"
    value: number
    unit: string
    points: number
    events: Array<number>
  }
  type MissedDecisions = {
    why: string
    count: number
    example: Mention
  }
  type Mob = {
    id: number
    kind: string
    at: [number, number, number]
    hostile: boolean
  }
  type Overview = {
    ended: string | null
    actions: number
    failures: number
    groups: Array<Group>
    deaths: Array<Mention>
    starvations: Array<Mention>
    disconnections: Array<Mention>
    interrupted: Record<string, number>
    instalments: Record<string, number>
    undecided: Array<MissedDecisions>
    unused_tools: Array<string>
    unaudited: Record<string, number>
  }
  type Passing = {
    tick: number
    of_age: boolean
  }
  type Pillar = {
    key: string
    name: string
    weight: number
    points: number
    weighted: number
    metrics: Array<Metric>
  }
  type PledgeAccount = {
    pledged: Amount
    paid: Amount
    released: Amount
    held: Amount
    released_because: Record<string, number>
    latest: Array<PledgeLine>
    balanced: boolean
  }
  type PledgeLine = {
    pledge: number
    job: number
    by: string
    item: string
    pledged: number
    paid: number
    released: number
    held: number
    events: Array<number>
  }
  type Profile = {
    name: string
    work: Record<string, number>
    main: string | null
  }
  type Recorded = {
    rules_version: number
    score: number | null
    stage: number | null
  }
  type Repeat = {
    who: string
    call: Call
    times: number
    event: number
  }
  type Report = {
    version: number
    story: Story
    frames: Array<Frame>
    books: Array<Books>
    terrain: Terrain
    lines: Array<Line>
    totals: Record<string, number>
    whys: Record<string, Why>
  }
  type Sample = {
    tick: number
    seq: number
    score: number
    stage: number
    gdp: number
    alive: number
    cost_usd: number
  }
  type Score = {
    rules_version: number
    recorded: Recorded | null
    score: number
    stage: number
    stage_name: string
    progress: number
    founders: number
    alive: number
    missing: Array<string>
    stages: Array<StageResult>
    pillars: Array<Pillar>
    gdp: Gdp
    help: Array<Help>
    profiles: Array<Profile>
    verdict: Validity
  }
  type Share = {
    name: string
    value: number
    events: Array<number>
  }
  type Spent = {
    requests: number
    tokens: number
    cost_usd: number
    unpriced: number
  }
  type StageResult = {
    number: number
    name: string
    status: "met" | "next" | "later"
    criteria: Array<Criterion>
    seq: number | null
    tick: number | null
    time: number | null
  }
  type Story = {
    name: string
    manifest: Manifest | null
    state: "running" | "ended" | "stopped"
    ended: Ended | null
    edition: number
    last_seq: number
    first_tick: number
    last_tick: number
    clock: Array<[number, number]>
    series: Array<Sample>
    marks: Array<Line>
  }
  type TeamScore = {
    name: string
    founders: Array<string>
    alive: number
    stage: number
    score: number
    progress: number
    goal: string | null
    goal_met: boolean
  }
  type Terrain = {
    last_seq: number
    tiles: Array<Tile>
    patches: Array<[number, number, number, string, number, number]>
    changes: Array<[number, [number, number, number], string | null]>
    enclosures: Array<Enclosure>
    exact_from: number
  }
  type Tile = {
    seq: number
    tick: number
    wall: number
    actor: string | null
    cause: number | null
    dimension: string
    kind: "tile"
    chunk: [number, number]
    base: number
    palette: Array<string>
    data: string
  }
  type Validity = {
    kind: "informative" | "assisted" | "confounded" | "no_model"
    headline: string
    reasons: Array<string>
    checks: Array<Check>
    audited: number | null
  }
  type Why = {
    seq: number
    text: string
    detail: unknown
  }
}
