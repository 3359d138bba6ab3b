# The Scheme uses some clause numbers twice. Where that matters, the heading follows the number.
key: sabf
title: SABF Masterpoint Scheme
citation: SABF Scheme

point_types:
  red: {label: Red points, clause: "3"}
  blue: {label: Blue points, clause: "3"}

team_formats:
  ko: Knock-out
  league-ko: Round robin, then knock-out
  league: Round robin
  swiss-ko: Swiss, then knock-out
  swiss: Swiss

facts:
  - name: places_above
    label: Contestants in higher sections of the final
    kind: number
    help: Only for a lower section, whose places carry on from theirs.
  - name: finalists
    label: Contestants in all sections of the final
    kind: number
    least: 1
    help: Only where the final was played in several sections.
  - name: base_awards
    label: Team awards from the club's own copy of Schedule B
    kind: list
    forms: [teams]
    help: "In hundredths for each team, first place first, before any factor: 120, 80, 40."

scales:
  club:
    title: Club event
    clause: "7.2"
    level: Club
    forms: [pairs, teams, individual]
    pays: [blue]
    host: club
    route: [club]
    most_players: 6
    uses: &any-form
      [boards, category, handicap, sections_below, qualifying, entries, places_above, finalists,
       format, rounds, boards_per_match, base_awards]
  club-championship:
    title: Club championship
    clause: "7.3"
    level: Club Championship
    forms: [pairs, teams, individual]
    pays: [blue]
    host: club
    route: [club]
    sanction: true
    most_players: 6
    uses: *any-form
  simultaneous:
    title: Simultaneous pairs
    clause: "13.1.3"
    level: Club
    forms: [pairs]
    pays: [blue]
    host: federation
    sanction: true
    uses: &pairs [boards, category, handicap, sections_below, qualifying, entries, places_above, finalists]
  regional:
    title: Regional event
    clause: "7.4"
    level: Regional
    forms: [pairs, teams]
    pays: [red, blue]
    host: region
    route: [region]
    sanction: true
    most_players: 6
    uses: *any-form
  national:
    title: National event
    clause: "7.5"
    level: National
    forms: [pairs, teams]
    pays: [red, blue]
    host: federation
    sanction: true
    most_players: 6
    uses: *any-form
  interprovincial:
    title: Interprovincial Pairs
    clause: "13.2.1"
    level: National
    forms: [pairs]
    pays: [red, blue]
    host: federation
    sanction: true
    uses: *pairs
  interclub:
    title: Interclub Teams
    clause: "14.2"
    level: National
    forms: [teams]
    pays: [red, blue]
    host: federation
    sanction: true
    most_players: 6
    uses: *any-form
  medwin:
    title: Interprovincial Teams A (Medwin)
    clause: "14.2"
    level: National
    forms: [teams]
    pays: [red, blue]
    host: federation
    sanction: true
    most_players: 6
    uses: *any-form
  berkowitz:
    title: Interprovincial Teams B (Berkowitz)
    clause: "14.2"
    level: National
    forms: [teams]
    pays: [red, blue]
    host: federation
    sanction: true
    most_players: 6
    uses: *any-form

ranks:
  - {title: Member, clause: 7 (Rank)}
  - {title: Club Master, clause: 7 (Rank), minimums: {total: 2}}
  - {title: Local Master, clause: 7 (Rank), minimums: {total: 10}}
  - {title: Master, clause: 7 (Rank), minimums: {total: 25}}
  - {title: Regional Master, clause: 7 (Rank), minimums: {total: 50}}
  - {title: National Master, clause: 7 (Rank), minimums: {total: 150, red: 75}}
  - {title: Life Master, clause: 7 (Rank), minimums: {total: 300, red: 150}}
  - {title: National Life Master, clause: 7 (Rank), minimums: {total: 600, red: 300}}
  - {title: Premier Life Master, clause: 7 (Rank), minimums: {total: 1200, red: 600}}
  - {title: Gold Life Master, clause: 7 (Rank), minimums: {total: 1600, red: 900}}
  - {title: Grandmaster, clause: 7 (Rank), minimums: {total: 2000, red: 1200}}

tables:
  schedule-a:
    title: Schedule A, the pairs basic awards
    clause: "4.1"
    columns: [Pairs from, Pairs to, Boards from, Awards]
    help: >-
      One row for each size of field, or range of sizes. Awards are for each player, in hundredths, first place first,
      with spaces between them: 30 25 20. Fill in "Boards from" only where longer events pay differently.
  schedule-b:
    title: Schedule B, the teams basic awards
    clause: "4.2"
    columns: [Teams from, Teams to, Boards from, Awards, Per]
    help: >-
      One row for each range of teams and length of event. Awards are in hundredths, first place first, with spaces
      between them: 120 80 40. "Per" is team (the award is divided among its members) or player.
  schedule-c:
    title: Schedule C, the match bonuses
    clause: "14.1"
    columns: [Boards from, IMPs from, Award, Per]
    help: >-
      One row for each length of match and smallest winning margin; a margin of 0 pays a draw. The award is in
      hundredths. "Per" is team (the award is divided among its members) or player.

policy:
  affiliation_clause: "1"
  quotas:
    - text: A club may hold one pairs event and one teams event for Masterpoints each week.
      clause: "7.2"
      scales: [club]
      host: club
      period: week
      most: 1
      each_form: true
    - text: A club may hold one pairs and one teams championship a year, and gives the SABF the dates beforehand.
      clause: "7.3"
      scales: [club-championship]
      host: club
      period: year
      most: 1
      each_form: true
      notice_days: 1
    - text: A union may hold four events a year, with both pairs and teams among them, on a year's notice to the SABF.
      clause: "7.4"
      scales: [regional]
      host: region
      period: year
      most: 4
      at_least_one_of: [pairs, teams]
      notice_days: 365

readings:
  red-curve:
    clause: "13.2.1"
    text: >-
      The Scheme fixes three points only: the maximum for first, 1 for the halfway place (half the final, rounded up)
      and 0.01 for last. The places between are our estimate, for pairs and teams alike, so Red awards are provisional.
    choices:
      two-lines: Equal steps from first to halfway, and equal steps again from there to last.
      geometric: Each place gets a fixed fraction of the one above, with one fraction for each half of the field.
  small-field:
    clause: "13.2.1"
    text: The Scheme does not say what a field below the minimum size earns. We test the original entry.
    choices:
      pro-rata: The maximum is cut in proportion to the entry.
      none: No Red points are paid.
  units:
    clause: "3"
    text: >-
      Both colours are kept as Masterpoints with two decimals, and the total is their sum. The hundredth of which
      clause 3 speaks is the unit in which the schedules are written.
  rounding:
    text: Nothing is rounded until the end. Then each player's award in each colour goes to the nearest 0.01, halves up.
  field:
    clause: "10"
    text: >-
      Visitors and players without a number count towards the size of the field. Red points that a player misses by
      playing too few boards pass to nobody else. Exactly the required share of the boards is enough.
  schedule-a:
    clause: "4.1"
    text: >-
      Our copy lacks Schedule A. Until the registrar loads it we use an estimate that matches six lists published by
      Benoni Northerns Bridge Club in 2017-18. The top half of the pairs, rounded up, is paid; the last of them gets
      0.05, and each place above gets 0.05 more. Each direction of a Mitchell counts alone, and a final counts the
      original entry.
  missing-schedules:
    clause: "14.1"
    text: >-
      Our copy lacks Schedules B and C, and we do not guess them. A team event is paid whatever can be worked out, and
      the rest of its Blue follows when they are loaded. If nothing can be worked out, it is refused.
  base-awards:
    clause: "2"
    text: >-
      Clubs may masterpoint their own events, so while Schedule B is missing a club can type in the basic awards. The
      factors and the division among the team are then applied as usual.
  grading:
    clause: "13.1.2"
    text: >-
      Schedule D is missing too, but the clause gives it: a tenth more for each lower section, up to 1.9 times. It does
      not apply to a qualifying stage, to a final or side event that follows one, to a knock-out or to a match bonus.
  team-division:
    clause: "4.2"
    text: >-
      Clauses 4.2 and 10 make Schedule B a team's award, and 14.1 a player's. We divide it, and match bonuses too,
      among the qualified members, unless the loaded schedule says "player". Red points are never divided.
  team-prestige:
    clause: "14.1.5"
    text: >-
      No prestige factor is printed for the placings of a regional or national teams final, so they earn Schedule B
      as it stands, beside their Red. Only the match bonuses are multiplied.
  individual:
    clause: "11"
    text: An individual has no scale of its own. Schedule A is read for half as many pairs as players, rounded up.
  finals:
    clause: "13.2"
    text: >-
      A regional or national pairs final earns both colours. Where a final has several sections, the Red curve runs
      through all of them, as the Blue places do. Each direction of a two-winner final has its own curve.
  levels:
    clause: "7.5"
    text: The interprovincial events, Medwin and Berkowitz among them, and the Interclub Teams are national events.
  side-events:
    clause: "6.7"
    text: >-
      A consolation is a side event. It earns Blue only, on its own entry, with the lower prestige factor: 3 at national
      level and 2 at regional level.
  halving:
    clause: "6.5"
    text: >-
      Factors are multiplied together. Events for women, juniors or a club's own members are closed. A mixed or closed
      event earns half in both colours, and one that is both is halved only once.
  tables:
    clause: "11"
    text: >-
      A half table does not count towards the minimum. Pairs with two winners are taken as a Mitchell, and pairs with
      one as a Howell. Three or four teams playing a Swiss are a round robin, with no minimum of rounds.
  boards-played:
    clause: "10"
    text: The half of the boards in 13.2.1 is for pairs. A team member needs a third of the team's boards, for any award.
  sessions:
    clause: "11"
    text: >-
      No printed award depends on the number of sessions, so none is multiplied by it. A loaded schedule can pay more
      from 42 or 63 boards. A qualifying stage shorter than two sessions is scored, with a warning.
  match-bonuses:
    clause: 5.1 (Match Bonus)
    text: >-
      A bonus needs the match's score in IMPs, so a bye, a walk-over or a result that lists no scores earns none. A
      match shorter than any in Schedule C earns none either.
  award-dates:
    text: >-
      Points for a match, a night or a stage are dated on the day that it was played, and points for an overall place
      on the event's last day. The rules in force on the first day apply to the whole event.
  three-way:
    text: >-
      A three-way match takes one round. Against each opponent, a team earns half the bonus that a whole match won by
      the same margin would.
  qualifying:
    clause: 5.1 (Qualifying Rounds)
    text: >-
      A pairs qualifying stage earns Blue points of its own, once. They are the same whether it comes as a separate
      result or as a stage of the final, so they are rounded by themselves. Only finalists are paid for the final.
  knock-outs:
    clause: "14.1.3"
    text: The losers of one round are tied, and share the places that they cover.
  ranks:
    clause: 7 (Rank)
    text: >-
      Clause 3 asks for half Red in the two highest ranks, while the table asks for Red in six, and for more than half
      in the top two. We follow the table. A player has the highest rank whose minimums are all met.
  performance-index:
    clause: "12"
    text: >-
      The index fixed on 31 December covers that calendar year and the four before, to 0.01, and holds through the
      next year. Opening balances are left out. A later correction changes it only if an officer asks.
  quotas:
    clause: "7.2"
    text: A club's week runs from Monday to Sunday. The registrar may allow an event beyond a quota.
